// Ainley's pentagons: about 7n^2/48 queens (1977; see OEIS A250000). In the unit square, the first army is
//   x < 1/4, y < 1/2, 0 < y - x < 1/3     and     1/2 < x < 3/4, x + y < 1, y - x < -1/3,
// and the second is every square that it does not attack. How the eight edges are rounded to whole lines
// matters, so hill climbing moves them, a few at a time, for as long as the smaller army grows.

#include <algorithm>
#include <array>
#include <cmath>

#include "armies/lower/constructions.hpp"

namespace truce::armies {
namespace {

using Edges = std::array<int, 8>;

// The first army's rows in column x, as a range.
std::pair<int, int> rows_in(const Edges& edges, int x, int rows) {
  const auto& [left_end, bottom, diagonal_from, diagonal_to, right_from, right_to, sum_to,
               upper_diagonal_to] = edges;
  if (x < left_end) return {std::max(0, x + diagonal_from), std::min({rows, bottom, x + diagonal_to})};
  if (x >= right_from && x < right_to) return {0, std::min({rows, sum_to - x, x + upper_diagonal_to})};
  return {0, 0};
}

// The sizes of the smaller army and the larger.
std::pair<int, int> sizes_with(const Edges& edges, int rows, int columns) {
  std::vector<char> free_row(rows, 1);
  std::vector<char> free_sum(rows + columns, 1);
  std::vector<char> free_difference(rows + columns, 1);
  std::vector<int> free_columns;
  int first = 0;
  for (int x = 0; x < columns; ++x) {
    const auto [from, to] = rows_in(edges, x, rows);
    if (from >= to) free_columns.push_back(x);
    if (from >= to) continue;
    first += to - from;
    std::fill_n(&free_row[from], to - from, 0);
    std::fill_n(&free_sum[from + x], to - from, 0);
    std::fill_n(&free_difference[from - x + columns], to - from, 0);
  }
  int second = 0;
  for (const int x : free_columns) {
    for (int y = 0; y < rows; ++y) second += free_row[y] & free_sum[y + x] & free_difference[y - x + columns];
  }
  return std::minmax(first, second);
}

// Moves up to `most_moved` edges by a line each, in the best way, until that gains nothing.
Edges climb(Edges edges, int rows, int columns, int most_moved) {
  constexpr int ways = 6561;  // 3^8
  auto best = sizes_with(edges, rows, columns);
  for (Edges centre{}; centre != edges;) {
    centre = edges;
    for (int code = 0; code < ways; ++code) {
      Edges moved = centre;
      int count = 0;
      for (int i = 0, rest = code; i < 8; ++i, rest /= 3) {
        moved[i] += rest % 3 - 1;
        count += rest % 3 != 1 ? 1 : 0;
      }
      if (count > most_moved) continue;
      tick(static_cast<std::size_t>(rows) * columns / 16);
      if (const auto sizes = sizes_with(moved, rows, columns); sizes > best) {
        best = sizes;
        edges = moved;
      }
    }
  }
  return edges;
}

}  // namespace

std::vector<int> ainley_pentagons(const Board& board) {
  const auto rows = static_cast<int>(board.rows);
  const auto columns = static_cast<int>(board.columns);
  const int most_moved = board.size() < 200        ? 1
                         : board.size() <= 10'000  ? 8
                         : board.size() <= 100'000 ? 3
                                                   : 1;
  std::vector<Edges> climbed;
  const auto at = [&](double share) {
    return static_cast<int>(std::lround(share * std::min(rows, columns)));
  };
  // Sliding the edges in this one way hardly changes the areas, but it does change how they round.
  for (const int slide : {0, 2, -2}) {
    const Edges start{at(0.25) + slide, at(0.5) - slide,      -slide, at(1.0 / 3) - slide,
                      at(0.5) + slide,  at(0.75) + slide / 2, at(1),  at(-1.0 / 3) - slide};
    climbed.push_back(climb(start, rows, columns, most_moved));
  }
  const Edges edges =
      std::ranges::max(climbed, {}, [&](const Edges& each) { return sizes_with(each, rows, columns); });
  std::vector<int> squares;
  for (int x = 0; x < columns; ++x) {
    const auto [from, to] = rows_in(edges, x, rows);
    for (int y = from; y < to; ++y) squares.push_back(board.index({y, x}));
  }
  return squares;
}

}  // namespace truce::armies
