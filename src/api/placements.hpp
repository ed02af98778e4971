// What `list`, `max` and `min` do with a placement before it leaves.
#pragma once

#include <string>

#include "question/query_reader.hpp"

namespace truce {

/// Throws InputError if the board is too large for a placement.
void require_small_board(const Board& board);

/// The number that `--limit` gives, or its default.
long placements_wanted(const Request& request, const Variables& variables);

/// The empty squares that the new and fixed pieces leave unattacked, if the question is about those.
std::vector<Square> uncovered_by(const Placement& placement, const Problem& problem, Measure measure);

/// Adds the fixed pieces that count with the new ones. Those come last if labels matter.
Placement with_fixed_pieces(const Instance& asked, Placement placement);

}  // namespace truce
