// The lines of a rider: the sets of squares that one direction of riding joins, all in mutual attack.
#pragma once

#include <vector>

#include "model/board.hpp"

namespace truce {

/// A partition of some of a board's squares into lines. Walls end a line and holes do not.
struct LineFamily {
  int lines = 0;
  std::vector<int> line_at;  ///< of each square, or -1 if the square was left out
};

/// One family for each of the piece's line directions, over the squares marked in `included`.
/// Lines are numbered in order of their first squares.
std::vector<LineFamily> line_families(const Board& board, const Piece& piece,
                                      const std::vector<bool>& included);

}  // namespace truce
