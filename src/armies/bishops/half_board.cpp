#include "armies/bishops/half_board.hpp"

#include <algorithm>

#include "base/sort_by.hpp"

namespace truce::armies {

// The diagonal d places from the main one meets the antidiagonals up to n - 1 - |d| places from the main one.
HalfBoard half_board(const Board& board, int colour) {
  const auto n = static_cast<int>(board.rows);
  HalfBoard rows;
  for (int difference = 1 - n; difference < n; ++difference) {
    if (wrap_around(difference, 2) != colour) continue;
    std::vector<int>& row = rows.emplace_back();
    for (int column = std::max(0, -difference); column < std::min(n, n - difference); ++column) {
      row.push_back(board.index({column + difference, column}));
    }
    sort_by(row, [&](int square) { return std::abs(square / n + square % n - (n - 1)); });
  }
  sort_by(rows, &std::vector<int>::size);
  return rows;
}

}  // namespace truce::armies
