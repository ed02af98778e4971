// The symmetry group of a board, and its action on squares and pieces.
//
// A symmetry permutes the points that the board's geometry gives it. On a board with shifts, it also permutes
// the squares, which are numbered after those points.
#pragma once

#include <vector>

#include "model/board.hpp"

namespace truce {

Square apply(const Symmetry& symmetry, const Board& board, Square square);
int apply(const Symmetry& symmetry, const Board& board, int index);
Placement apply(const Symmetry& symmetry, const Board& board, Placement placement);
Piece apply(const Symmetry& symmetry, const Piece& piece, const Geometry& geometry = Plane{});

/// The images of a square, sorted, each once.
std::vector<int> orbit_of(const Group& group, const Board& board, int index);

/// Which symmetries of a board are wanted.
enum class Among {
  all,  ///< for classes of placements. It is an InputError if there are too many to list
  few,  ///< for a method to save work with: a subgroup of at most eight, as a square has
};

/// The symmetries that preserve the board's shape, wrapping, holes and walls, and the kind of each fixed
/// piece.
Group symmetries_of(const Board& board, Among among);

/// The symmetries of the board that also preserve the moves of these pieces and of the fixed ones.
Group symmetries_of(const Board& board, const std::vector<Piece>& pieces, Among among);

/// The symmetry of this name, if the board has it in the sense of `symmetries_of`.
std::optional<Symmetry> symmetry_named(Turning turning, const Board& board);

}  // namespace truce
