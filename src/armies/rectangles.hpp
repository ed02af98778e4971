// A knapsack problem: sharing the rows and the columns among armies. An army that holds r rows and c columns
// has at most r * c pieces, and rooks on a bare board reach that by filling a rectangle. So this solves the
// problem for rooks. With any two directions in place of rows and columns, it gives an upper bound for a
// piece that rides in both.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "armies/army_board.hpp"

namespace truce::armies {

struct Rectangle {
  int rows = 0;
  int columns = 0;
};

/// Finds for each size a rectangle of at least that area, so that together they use at most these rows and
/// columns. Returns nothing if that cannot be done.
std::optional<std::vector<Rectangle>> share_lines(const Sizes& sizes, int rows, int columns);

/// The rectangles, corner to corner along the diagonal of the board. Squares that are not free are left out.
ArmySquares along_diagonal(const Board& board, const std::vector<Rectangle>& rectangles);

/// The largest equal armies of rooks on a bare n by n board.
Integer rook_army(long n, int armies);

}  // namespace truce::armies
