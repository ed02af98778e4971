// The squares of one colour of a plain square board, rearranged so that bishops move on them as rooks do. The
// result is a Ferrers board: its rows all start in the first column, and never get shorter.
#pragma once

#include <vector>

#include "armies/army_board.hpp"

namespace truce::armies {

/// Its rows are the diagonals, from the shortest, and its columns are the antidiagonals, from the longest.
/// Row i then has a square in just the first `rows[i].size()` columns; these are those squares.
using HalfBoard = std::vector<std::vector<int>>;

HalfBoard half_board(const Board& board, int colour);

}  // namespace truce::armies
