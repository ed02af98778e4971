// The Ferrers board of one colour of a plain square board: those squares, rearranged so that bishops move on
// them as rooks do. The rows of a Ferrers board all start in the first column, and never get shorter.
#pragma once

#include <vector>

#include "armies/army_board.hpp"

namespace truce::armies {

/// The rows are the diagonals, from the shortest, and the columns are the antidiagonals, from the longest.
/// `rows[i]` lists the squares of row i, which lie in the first `rows[i].size()` columns.
using HalfBoard = std::vector<std::vector<int>>;

HalfBoard half_board(const Board& board, int colour);

}  // namespace truce::armies
