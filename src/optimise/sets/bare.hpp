// Largest sets on bare boards of any size, from the piece's moves alone.
#pragma once

#include <functional>

#include "model/board.hpp"
#include "run/run.hpp"

namespace truce {

/// No peaceful set is larger than the fewest lines that cover the board. It must have no walls.
Integer most_by_lines(const Board& board, const Piece& piece);

struct BareSet {
  Bounds bounds;
  /// Whether the set of the lower bound has this square; empty if it is known only from a theorem.
  std::function<bool(Square)> has;
};

/// The board must be bare, and unless the piece is a rook, not wrapped.
BareSet largest_on_bare_board(const Board& board, const Piece& piece, const Run& run);

}  // namespace truce
