// Armies on two families of lines. An army that holds r lines of one and c of the other has at most r * c
// pieces, and rooks on a bare board reach that. So this solves rooks, and bounds every other rider.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "optimise/armies/arena.hpp"

namespace truce::armies {

struct Rectangle {
  int rows = 0;
  int columns = 0;
};

/// A rectangle of at least each size, with at most these rows and columns in all; nothing if there is none.
std::optional<std::vector<Rectangle>> share_lines(const Sizes& sizes, int rows, int columns);

/// The rectangles, corner to corner along the diagonal of the board. Squares that are not free are left out.
ArmySquares along_diagonal(const Board& board, const std::vector<Rectangle>& rectangles);

/// The largest equal armies of rooks on a bare n by n board.
Integer rook_army(long n, int armies);

}  // namespace truce::armies
