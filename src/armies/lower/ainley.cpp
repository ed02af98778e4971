#include "armies/lower/ainley.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "armies/lower/concave.hpp"
#include "base/ticks.hpp"

namespace truce::armies {

// The columns go to the armies in four runs, by turns, and so do the diagonals. So an army has up to four
// parts. For each, `visit` gets a range of columns, and a function that gives the range of rows in a column.
template <class Visit>
void Pentagons::for_each_part(const Edges& edges, int army, Visit visit) const {
  const auto runs = [&](int first, long least, long most) {
    std::array ends{least, edges[first], edges[first + 1], edges[first + 2], most};
    for (int i = 1; i < 4; ++i) ends[i] = std::clamp(ends[i], ends[i - 1], most);
    return ends;
  };
  const std::array columns = runs(0, 0, columns_);
  const std::array diagonals = runs(3, -columns_, rows_);
  for (const int i : {army, army + 2}) {
    for (const int j : {army, army + 2}) {
      visit(columns[i], columns[i + 1], [&](long x) {
        const long first = std::max(0L, x + diagonals[j]);
        const long end = std::min(rows_, x + diagonals[j + 1]);
        return army == 0 ? std::pair(first, std::min({end, edges[6], edges[7] - x}))
                         : std::pair(std::max({first, edges[6], edges[7] - x}), end);
      });
    }
  }
}

// The smaller comes first.
std::pair<long, long> Pentagons::sizes_with(const Edges& edges) const {
  std::array<long, 2> sizes{};
  for (const int army : {0, 1}) {
    for_each_part(edges, army, [&](long left, long right, const auto& rows_in) {
      const auto length = [&](long x) {
        const auto [first, end] = rows_in(x);
        return end - first;
      };
      sizes[army] += sum_of_concave(length, left, right);
    });
  }
  tick(40 * std::bit_width(static_cast<std::size_t>(columns_)));
  return std::minmax(sizes[0], sizes[1]);
}

// Moves edges by a line each, in the best way, until that gains nothing. On a small board it moves only one.
Pentagons::Edges Pentagons::climb(Edges edges) const {
  constexpr int ways = 6561;  // 3^8
  constexpr int most_rounds = 40;
  const int most_moved = rows_ * columns_ < 200 ? 1 : 8;
  auto best = sizes_with(edges);
  Edges centre{};
  for (int round = 0; round < most_rounds && centre != edges; ++round) {
    centre = edges;
    for (int code = 0; code < ways; ++code) {
      Edges moved = centre;
      int count = 0;
      for (int i = 0, rest = code; i < 8; ++i, rest /= 3) {
        moved[i] += rest % 3 - 1;
        count += rest % 3 != 1 ? 1 : 0;
      }
      if (count > most_moved) continue;
      if (const auto sizes = sizes_with(moved); sizes > best) std::tie(best, edges) = std::tie(sizes, moved);
    }
  }
  return edges;
}

// How the edges are rounded to whole lines matters. Sliding them in one certain way hardly changes the areas,
// but it does change how they round.
Pentagons::Pentagons(const Board& board) : rows_(board.rows), columns_(board.columns) {
  const auto at = [&](double share) {
    return std::lround(share * static_cast<double>(std::min(rows_, columns_)));
  };
  std::vector<Edges> climbed;
  for (const int slide : {0, 2, -2}) {
    climbed.push_back(climb({at(0.25) + slide, at(0.5) + slide, at(0.75) + slide / 2, at(-1.0 / 3) - slide,
                             -slide, at(1.0 / 3) - slide, at(0.5) - slide, at(1)}));
  }
  edges_ = std::ranges::max(climbed, {}, [&](const Edges& each) { return sizes_with(each); });
}

std::vector<int> Pentagons::squares_of(int army) const {
  std::vector<int> squares;
  for_each_part(edges_, army, [&](long left, long right, const auto& rows_in) {
    for (long x = left; x < right; ++x) {
      for (auto [y, end] = rows_in(x); y < end; ++y) squares.push_back(static_cast<int>(y * columns_ + x));
    }
  });
  return squares;
}

}  // namespace truce::armies
