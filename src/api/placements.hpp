// Helpers that limit the placements of `list`, `max`, `min` and `armies`, and complete them for output.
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

/// Adds the fixed pieces that count towards each group. If the pieces are labelled, the fixed ones come last.
Placement with_fixed_pieces(const Instance& asked, Placement placement);

}  // namespace truce
