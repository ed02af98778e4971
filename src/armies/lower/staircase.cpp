// Armies of bishops as rectangles down the staircase of each Ferrers half: an army takes the next few
// columns, and the next rows that reach them until it is large enough. Every choice of one width for the
// first army and one for the others is tried. Schiavi's rectangles are among these, and so are
// B(N-1, N) >= 4, B(N, N) >= 2 and B(2N-2, N) >= 1 where a half holds its share.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "armies/half_board.hpp"
#include "armies/lower/constructions.hpp"

namespace truce::armies {
namespace {

// Calls `take(army, row, from, to)` for the columns that an army gets in a row. Returns the armies completed.
template <class Take>
int descend(const HalfBoard& half, int size, int first_width, int width, Take take) {
  int armies = 0;
  int pieces = 0;
  int from = 0;
  for (int row = 0; row < std::ssize(half); ++row) {
    const int to = std::min(static_cast<int>(half[row].size()), from + (armies == 0 ? first_width : width));
    if (to <= from) continue;
    take(armies, row, from, to);
    pieces += to - from;
    if (pieces < size) continue;
    pieces = 0;
    from = to;
    ++armies;
  }
  return armies;
}

// As many armies of this size as the half can be made to hold.
Camps most_armies_in(const HalfBoard& half, int size) {
  const auto columns = static_cast<int>(half.size()) + 1;
  const auto side = static_cast<int>(std::sqrt(size));
  int most = 0;
  std::pair<int, int> widths{1, 1};
  for (int width = side / 2 + 1; width <= std::min(columns, 2 * side + 1); ++width) {
    for (const int first_width : {width, width + 1, 3 * width / 2, 2 * width, columns}) {
      const int armies = descend(half, size, first_width, width, [](int, int, int, int) {});
      if (armies > most) widths = {first_width, width};
      most = std::max(most, armies);
    }
  }
  Camps camps(most + 1);
  descend(half, size, widths.first, widths.second, [&](int army, int row, int from, int to) {
    camps[army].insert(camps[army].end(), half[row].begin() + from, half[row].begin() + to);
  });
  camps.pop_back();
  return camps;
}

}  // namespace

Camps bishop_staircase(const Field& field, int armies) {
  const HalfBoard halves[] = {half_board(field.board, 0), half_board(field.board, 1)};
  Camps best(armies);
  for (int reached = 0, missed = field.size() / armies + 1; missed - reached > 1;) {
    const int aim = std::midpoint(reached, missed);
    Camps camps = most_armies_in(halves[0], aim);
    for (auto& camp : most_armies_in(halves[1], aim)) camps.push_back(std::move(camp));
    (std::ssize(camps) >= armies ? reached : missed) = aim;
    if (reached == aim) best = merged(camps, armies);
  }
  return best;
}

}  // namespace truce::armies
