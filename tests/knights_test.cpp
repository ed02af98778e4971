// The steps of Theorem 6 in docs/proofs.md, on two armies of knights.

#include "armies/knights.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "check/claims.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

enum Value { army_a, vacant, army_b };

// A zigzag's squares lie in its two columns in turn.
struct Zigzag {
  explicit Zigzag(const std::vector<int>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      twice_h[i % 2] += values[i] * (i == 0 || i + 1 == values.size() ? 1 : 2);
      ++holds[values[i]];
    }
  }
  [[nodiscard]] bool has_both() const { return holds[army_a] > 0 && holds[army_b] > 0; }
  [[nodiscard]] int d() const { return holds[vacant] - (has_both() ? 1 : 0); }

  std::array<int, 2> twice_h{};
  std::array<int, 3> holds{};
};

void check_lemma_4(std::vector<int>& values) {
  if (values.size() >= 2) {
    const Zigzag path(values);
    const int moves = static_cast<int>(values.size()) - 1;
    ASSERT_LE(std::abs(path.twice_h[0] - path.twice_h[1]), 2 * path.d());
    ASSERT_TRUE(path.holds[army_b] > 0 || std::ranges::max(path.twice_h) <= 2 * path.d());
    ASSERT_TRUE(path.holds[army_a] > 0 || std::ranges::min(path.twice_h) >= 2 * (moves - path.d()));
  }
  for (int next = army_a; next <= army_b && values.size() < 12; ++next) {
    if (!values.empty() && std::abs(next - values.back()) == 2) continue;
    values.push_back(next);
    check_lemma_4(values);
    values.pop_back();
  }
}

TEST(KnightTheorem, Lemma4HoldsOnEveryShortPath) {
  std::vector<int> values;
  check_lemma_4(values);
}

// The second army is some random rectangles, and the first is all that it leaves in peace.
std::vector<int> any_peace(const armies::ArmyBoard& army_board) {
  const auto side = static_cast<int>(army_board.board.rows);
  std::vector<int> values(army_board.size(), army_a);
  for (int rectangles = pick(1, 3); rectangles > 0; --rectangles) {
    const Square corner{pick(-side, side), pick(-side, side)};
    const Square size{pick(1, 2 * side), pick(1, 2 * side)};
    for (int i = 0; i < army_board.size(); ++i) {
      const Square offset{i / side - corner.row, i % side - corner.column};
      if (Board{size.row, size.column}.contains(offset)) values[i] = army_b;
    }
  }
  for (int i = 0; i < army_board.size(); ++i) {
    const auto is_enemy = [&](int rival) { return values[rival] == army_b; };
    if (values[i] == army_a && std::ranges::any_of(army_board.graph->neighbours[i], is_enemy))
      values[i] = vacant;
  }
  return values;
}

TEST(KnightTheorem, TheCountsOfLemma5HoldOnRandomPositions) {
  for_all(300, [] {
    const int side = pick(8, 23);
    const int n = side / 4;
    const int kind = pick(0, 3);
    const std::vector<int> values = any_peace({{side, side}, read_piece("knight")});
    std::vector<int> owned(n);  // by the second army, in each column of blocks
    for (int block = 0; block < n * n; ++block) {
      std::array<int, 3> holds{};
      for (int i = 0; i < 16; ++i) ++holds[values[(block / n * 4 + i / 4) * side + block % n * 4 + i % 4]];
      RC_ASSERT(holds[vacant] > 0 || holds[army_a] == 16 || holds[army_b] == 16);
      owned[block % n] += holds[army_b] / 16;
    }
    int sum_of_d = 0;
    std::array<int, 3> lacking{};
    for (int j = 0; j + 1 < side; ++j) {
      std::vector<int> along;
      for (int row = kind % 2; row < side; row += 2)
        along.push_back(values[row * side + ((row + 2 * j) % 4 == kind ? j : j + 1)]);
      const Zigzag path(along);
      sum_of_d += path.d();
      for (const int army : {army_a, army_b}) lacking[army] += path.holds[army] == 0 ? 1 : 0;
    }
    RC_ASSERT(lacking[army_b] <= 4 * std::ranges::count(owned, 0) + 2);
    RC_ASSERT(lacking[army_b] == 0 || 2 * std::ranges::max(owned) - 2 <= sum_of_d);
    RC_ASSERT(lacking[army_a] == 0 || lacking[army_b] == 0 || 2 * n - 1 <= sum_of_d);
  });
}

TEST(KnightTheorem, ItsNumbersHoldFromTheFirstSide) {
  for (long side = armies::first_side_for_knights; side < 5000; ++side) {
    const long n = side / 4;
    const Integer empty = side * side - 2 * (armies::knights_in_a_half(side) + 1);
    ASSERT_LE(empty, 8 * n + 4);
    ASSERT_LE(empty / 4 * 2, side - 2);
    ASSERT_GT(n * n - empty - fraction(side * side, 32), fraction(4 * n * n + 6 * n, 9));
    ASSERT_LT(8 * n + 4, 33 * fraction(n - 2, 4));
    ASSERT_GT(fraction(n, 2) - 33, fraction(n, 3));
  }
}

TEST(KnightTheorem, TheHalvesAreAtPeace) {
  for (long side = 1; side <= 30; ++side) {
    const Board board{side, side};
    Placement placement;
    for (const std::vector<int>& camp : armies::knight_halves(board)) {
      placement.emplace_back();
      for (const int square : camp) placement.back().push_back(board.square(square));
    }
    const long size = armies::knights_in_a_half(side).get_si();
    EXPECT_TRUE(check_armies(board, read_piece("knight"), placement, {size, size}).passed) << side;
  }
}

}  // namespace
}  // namespace truce::test
