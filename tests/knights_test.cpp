// The steps of Theorem 6 in docs/proofs.md, on two armies of knights. Weights are counted in quarters.

#include "armies/knights.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/random.hpp"
#include "check/claims.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

using LineSet = std::uint64_t;  // a set of rows or of columns

// The board's side, and what the proof says of the squares of one colour in one column.
struct Side {
  int n;

  [[nodiscard]] LineSet all() const { return (LineSet{1} << n) - 1; }
  [[nodiscard]] LineSet at_distance(LineSet lines, int d) const { return (lines << d | lines >> d) & all(); }
  [[nodiscard]] LineSet every(int step, int first) const {
    LineSet lines = 0;
    for (int line = first; line < n; line += step) lines |= LineSet{1} << line;
    return lines;
  }
  [[nodiscard]] int m() const { return 2 * (n - 3); }
  [[nodiscard]] int weight(LineSet rows) const {
    int total = 0;
    for (; rows != 0; rows &= rows - 1)
      total += std::min({4, std::countr_zero(rows) + 1, n - std::countr_zero(rows)});
    return total;
  }
  [[nodiscard]] bool lacks_only_an_end(LineSet rows, LineSet whole, int depth) const {
    return std::popcount(whole & ~rows) <= 1 && (whole & ~rows & all() >> 2 * depth << depth) == 0;
  }
  [[nodiscard]] int full_quarters(LineSet rows) const {
    int full = 0;
    for (int first = 0; first < 4; ++first) full += lacks_only_an_end(rows, every(4, first), 1) ? 1 : 0;
    return full;
  }
  [[nodiscard]] bool is_solid(LineSet rows) const {
    return lacks_only_an_end(rows, every(2, 0), 2) || lacks_only_an_end(rows, every(2, 1), 2);
  }
  [[nodiscard]] bool is_thin(LineSet rows) const {
    return rows != 0 && (rows & ~every(4, std::countr_zero(rows) % 4)) == 0;
  }
};

template <class Visit>
void for_each_subset(LineSet whole, Visit visit) {
  for (LineSet subset = whole; subset != 0; subset = (subset - 1) & whole) visit(subset);
  visit(0);
}

TEST(KnightTheorem, Lemma4HasTheShortfallsOfThreeRows) {
  for (const auto& [width, most] : {std::pair(4, 12), {5, 16}, {7, 22}, {10, 30}}) {
    const Side side{width};
    const auto unattacked = [&](int row, LineSet by_one_row, LineSet by_two_rows) {
      return side.every(2, 1 - row % 2) & ~side.at_distance(by_one_row, 2) &
             ~side.at_distance(by_two_rows, 1);
    };
    int best = 0;
    for_each_subset(side.every(2, 0), [&](LineSet top) {
      for_each_subset(side.every(2, 1), [&](LineSet middle) {
        for_each_subset(side.every(2, 0), [&](LineSet low) {
          best = std::max(best, 3 * std::popcount(top | unattacked(0, middle, low)) +
                                    2 * std::popcount(middle | unattacked(1, top | low, 0)) +
                                    std::popcount(low | unattacked(2, middle, top)));
        });
      });
    });
    EXPECT_LE(best, most) << width;
  }
}

// Y is all that X leaves, or that less one square. With less still, the gap is at least a square's weight
// more.
void check_pair(const Side& side, LineSet x_rows, int parity, bool is_wide) {
  const LineSet most =
      side.every(2, is_wide ? 1 - parity : parity) & ~side.at_distance(x_rows, is_wide ? 1 : 2);
  const int x = side.weight(x_rows);
  const int full = side.full_quarters(x_rows);
  const int gap = side.m() - side.weight(most) - x;
  ASSERT_GE(gap, 0);
  for_each_subset(gap < 4 ? most & (0b1111 | side.all() >> (side.n - 4) << (side.n - 4)) : 0,
                  [&](LineSet left_out) {
                    const LineSet y_rows = most & ~left_out;
                    const int own_gap = gap + side.weight(left_out);
                    ASSERT_TRUE(is_wide ? own_gap >= 2 || side.is_solid(x_rows) || side.is_solid(y_rows)
                                        : own_gap >= 4 - 2 * (full + side.full_quarters(y_rows)));
                  });
  const bool is_thin = side.is_thin(x_rows);
  const bool is_exception = is_wide ? x == 1 && gap >= 1 : is_thin && full == 1 && 2 * (x + gap) >= side.m();
  ASSERT_TRUE(x_rows == 0 || side.is_solid(x_rows) || gap >= 2 || is_exception);  // (F3)
  ASSERT_TRUE(is_wide ? full == 0 || side.weight(most) <= 3
                      : (full < 2 && !side.is_solid(x_rows)) || most == 0);  // (F1)
  ASSERT_TRUE(is_wide ? !is_thin || gap >= x - 2
                      : x_rows == 0 || is_thin || full > 0 || gap >= 4);  // (F2), Case 1
}

TEST(KnightTheorem, Lemma5AndItsFactsHoldForEveryColumn) {
  for (const Side side : {Side{21}, {22}, {23}, {24}, {31}}) {
    for (const int parity : {0, 1}) {
      const LineSet colour = side.every(2, parity);
      ASSERT_EQ(side.weight(colour), side.m());
      ASSERT_EQ(4 * std::popcount(colour) - side.m(), side.n % 2 == 0 ? 6 : 8 - 4 * parity);
      for_each_subset(colour, [&](LineSet rows) {
        ASSERT_TRUE(!side.is_solid(rows) || side.full_quarters(rows) > 0);
        for (const bool is_wide : {false, true}) check_pair(side, rows, parity, is_wide);
      });
    }
  }
}

TEST(KnightTheorem, Lemma6AndFact4HoldForEverySetOfColumns) {
  for (Side side{12}; side.n <= 18; ++side.n) {
    for_each_subset(side.all(), [&](LineSet s) {
      const int size = std::popcount(s);
      const int gain = size == 0 || size == side.n ? 0 : size == 1 || size > side.n - 3 ? 1 : 2;
      ASSERT_GE(std::popcount(side.at_distance(s, 1) | side.at_distance(s, 2)), size + gain);
      ASSERT_GE(std::popcount(side.at_distance(s, 2)), std::min(size, 3));
      for (const LineSet j : {std::bit_floor(s), s & -s})
        ASSERT_TRUE(size != 2 || std::popcount(side.at_distance(j, 1) | side.at_distance(s, 2)) >= 3);
    });
  }
}

TEST(KnightTheorem, Step1PairsTheColumnsWithAtMostTwoWidePairs) {
  for (const int n : {31, 32}) {
    for (int z = 0; z < n; ++z) {
      for (int i = z + 2; i < n; ++i) {
        std::vector<int> partners(n);
        std::iota(partners.begin(), partners.end(), 0);
        std::erase(partners, i);
        for (int k = 0; k < z; k += 2) std::swap(partners[k], partners[k + 1]);
        for (int k = n - 2; k >= i; k -= 2) std::swap(partners[k], partners[k - 1]);
        std::array<int, 3> by_distance{};
        for (int k = 0; k < n - 1; ++k) ++by_distance.at(std::abs(partners[k] - (k < z ? k : k + 1)));
        ASSERT_TRUE(by_distance[0] == 0 && by_distance[2] <= 2) << z << ' ' << i;
      }
    }
  }
}

// Black squares in the shape of a wedge, with a few columns made empty, thin, short or whole.
std::vector<LineSet> any_columns(const Side& side, Random& random) {
  const int height = 1 + random.pick(random.pick(2) == 0 ? 8 : 2 * side.n);
  const int width = 2 + random.pick(side.n + 3);
  const int slope = random.pick(3);
  const auto top = [&](int rows) { return side.all() >> (side.n - std::clamp(rows, 0, side.n)); };
  std::vector<LineSet> columns;
  for (int j = 0; j < side.n; ++j) columns.push_back(j < width ? top(height - slope * j / 2) : 0);
  for (int changes = random.pick(6); changes > 0; --changes) {
    const LineSet quarter = side.every(4, random.pick(4));
    const std::array<LineSet, 5> kinds{0, 1, quarter, quarter & top(random.pick(side.n)), side.all()};
    const LineSet kind = kinds.at(random.pick(kinds.size()));
    for (int j = random.pick(side.n), step = 1 << random.pick(7); j < side.n; j += step) columns[j] = kind;
  }
  for (int j = 0, colour = random.pick(2); j < side.n; ++j) columns[j] &= side.every(2, (j + colour) % 2);
  return columns;
}

// Y is all that X leaves in peace, which makes the surplus least.
TEST(KnightTheorem, TheBoundsOnTheSurplusInStep2HoldOnRandomBoards) {
  Random random(1);
  std::array<int, 3> uses{};
  for (int trial = 0; trial < scaled(20'000); ++trial) {
    const Side side{20 + random.pick(14)};
    const std::vector<LineSet> columns = any_columns(side, random);
    const auto column = [&](int j) { return j >= 0 && j < side.n ? columns[j] : 0; };
    int surplus = 0;
    int low = 0;
    int heavy = 0;
    int solid = 0;
    int combs = 0;
    std::vector<int> u;  // with the heavy columns exempt
    for (int j = 0; j < side.n; ++j) {
      const int x = side.weight(columns[j]);
      const bool is_heavy = side.full_quarters(columns[j]) > 0;
      surplus += side.weight(side.at_distance(column(j - 1) | column(j + 1), 2) |
                             side.at_distance(column(j - 2) | column(j + 2), 1)) -
                 x;
      low += x <= 3 ? 1 : 0;
      heavy += is_heavy ? 1 : 0;
      solid += side.is_solid(columns[j]) ? 1 : 0;
      combs += is_heavy && side.is_thin(columns[j]) ? 1 : 0;
      if (x > 0) u.push_back(is_heavy ? x : x + 2);
    }
    if (low < 3 || solid > 2 || u.size() < 2) continue;
    std::ranges::sort(u, std::greater());
    const int w = std::min(static_cast<int>(u.size()), side.n - 4);
    ++uses.at(std::min(heavy, 2));
    ASSERT_GE(surplus, heavy == 0   ? 2 * w - 3 + u[0] + u[1]
                       : heavy == 1 ? 2 * (w - 1) - 3 + u[1] + side.m() - 3
                                    : 4 * side.n - 25 + 2 * (w - std::min(combs, 4)));
    for (int t = 2; heavy == 0 && t <= std::ssize(u) && u[t - 1] >= 14; ++t)
      ASSERT_GE(surplus, 4 * t - 6 + 2 * (w - t) - 3 + 2 * u[t - 1]);
  }
  EXPECT_GT(std::ranges::min(uses), scaled(200));
}

// Each side of each inequality is a polynomial of degree at most 2, so it goes on holding.
TEST(KnightTheorem, ItsNumbersHoldFromTheFirstSide) {
  for (long side = armies::first_side_for_knights; side < 300; ++side) {
    const Rational n = side;
    const Integer a = armies::knights_in_a_half(side) + 1;
    const Rational least = (n - 2) * (n - 2) / 4;
    const auto square = [](const Rational& value) { return Rational(value * value); };
    ASSERT_GE(a - fraction((side * side + 1) / 2, 2), least);
    ASSERT_EQ(n * (n - 3) / 2 - a + fraction(3 * side + side % 2, 2), n - 1);
    ASSERT_GT(4 * (side / 2), side * side - 2 * a);
    ASSERT_LT(21 * (n - 3) / 4, least - (3 * n + 1) / 2);
    ASSERT_LT(square(n + fraction(9, 4)) / 6 + (n + 1) / 2, least);
    ASSERT_LT(9 * n / 2 - fraction(25, 4) + square(n / 2 - fraction(13, 4)) / 2, least);
    ASSERT_LT((n + 2) / 2 + std::max<Rational>(square((n + 7) / 2) / 2, 6 * (n - 1)), least);
    ASSERT_GE(n - fraction(25, 4) + (n - 9) / 4, n - 1);
    for (long w = 1; w <= side && side < 60; ++w) {  // the three cases, with no closed forms
      const long capped = std::min(w, side - 4);
      Rational weight;
      for (long t = 1; t <= w; ++t)
        weight += t > side - 3 ? fraction(3, 4)
                               : std::max<Rational>(3, fraction(4 * side + 1 - 2 * capped - 2 * t, 8));
      ASSERT_LT(weight + w + (n + 1) / 2, least);
      ASSERT_LT((n + 2) / 2 + (w - 1) * (n + 8 - capped) / 2, least);
      for (long c = 0; c <= 4; ++c)
        ASSERT_TRUE(w * (n + 1) / 2 < least + c * (n - 1) / 4 || capped - c > (n - 9) / 2);
    }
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
