// The lines of a piece that repeats a step without limit, such as the rows and columns of a rook. A line is
// the set of squares that one such step and its opposite connect, so of any two pieces on it, one attacks the
// other unless a third is in the way.
#pragma once

#include <vector>

#include "model/board.hpp"

namespace truce {

/// A partition of some of a board's squares into lines. Walls end a line and holes do not.
struct LineFamily {
  int lines = 0;
  std::vector<int> line_at;  ///< the line of each square, or -1 if the square was left out
};

/// One family for each of the piece's line directions, over the squares marked in `included`. Lines are
/// numbered in order of their first squares. A board that is not a lattice has none, since its rides may
/// cross themselves.
std::vector<LineFamily> line_families(const Board& board, const Piece& piece,
                                      const std::vector<bool>& included);

/// The piece without the moves that those lines stand for.
Piece moves_off_lines(const Board& board, const Piece& piece);

}  // namespace truce
