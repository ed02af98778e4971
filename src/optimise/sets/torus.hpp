// Bounds and constructions for the most pieces at peace on a bare torus. Each returns nothing on any other
// board.
#pragma once

#include <optional>
#include <vector>

#include "base/random.hpp"
#include "model/board.hpp"

namespace truce {

/// An upper bound for a piece of short range, by double counting. Each piece is in h of the bands of h rows,
/// so the most that one band holds bounds the total.
std::optional<long> most_by_bands(const Board& board, const Piece& piece);

/// Tries to place `size` pieces spaced evenly along a closed helix, which goes once down the rows and several
/// times round the columns.
std::optional<std::vector<int>> placed_on_a_helix(const Board& board, const Piece& piece, long size);

/// Tries to place `size` pieces that ride all four ways, if `size` is nearly the side. It guesses which lines
/// are empty, and seeks an exact cover of the others, for a fixed number of steps.
std::optional<std::vector<int>> placed_between_gaps(const Board& board, const Piece& piece, long size,
                                                    Random random);

}  // namespace truce
