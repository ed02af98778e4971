// Closed-form upper bounds on the number of non-attacking pieces, which counts and optima both use.
#pragma once

#include <optional>

#include "model/board.hpp"

namespace truce {

/// The number of squares from which this step stays on the board.
Integer starts_of_step(const Board& board, const Integer& down, const Integer& across);

/// A line along which the piece rides holds at most one piece. So the number of lines in one direction is an
/// upper bound, and this returns the least such number. The board must be a plane with no walls.
Integer most_by_lines(const Board& board, const Piece& piece);

bool is_bare_torus(const Board& board);

/// How many diagonals the piece rides, if it rides the rows and columns of a bare square torus; otherwise 0.
int diagonals_ridden(const Board& board, const Piece& piece);

/// Theorem 8 of docs/proofs.md, for a piece that rides the rows, the columns and a diagonal of a square
/// torus. Nothing on any other board.
std::optional<long> most_by_moments(const Board& board, const Piece& piece);

}  // namespace truce
