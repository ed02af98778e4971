// What `list` and `max` do with a placement before it leaves.
#pragma once

#include <string>

#include "read/query_reader.hpp"

namespace truce {

/// Throws InputError if the board is too large for a placement.
void require_small_board(const Board& board);

/// Checks the new pieces, and adds the fixed ones that count with them. Those come last if labels matter.
Placement finished(const Instance& asked, Placement placement, const std::string& method);

}  // namespace truce
