// Equal armies of bishops on a square, by a price for each length of diagonal: Theorems 10 and 11 of
// docs/proofs.md. Larger armies could give up pieces, so all are taken to have the smallest size.

#include "kinds.hpp"

namespace verifier {
namespace {

using Prices = std::vector<int>;
constexpr int unpaid = 1 << 29;

long side_of(const Question& question) {
  require(is_plain_board_of(question, huge, {{1, 1}}) && question.sides[0] == question.sides[1],
          "this evidence is only for bishops on a plain square");
  return question.sides[0];
}

Prices read_prices(long longest, Text& text) {
  Prices by_length{0};
  for (long left = unpaid / 4; std::ssize(by_length) <= longest; left -= by_length.back())
    by_length.push_back(static_cast<int>(text.number(0, left)));
  return by_length;
}

// A board on which a row of length k meets the first k columns. For each x up to `most`, this finds the least
// price of lines that cross in x cells or more, or `cap` if that is less.
struct Board {
  long total = 0;
  Prices least;

  Board(const std::vector<int>& rows, const Prices& by_length, long most, long cap, const Text& text) {
    require(rows.empty() || rows.back() * most <= 200'000'000, "the board is too large for prices");
    std::vector<Prices> costs{{0}};  // by the number of columns; each ends where it would reach the cap
    const auto buy = [&](Prices& to, const Prices& from, int cells, int price) {
      const long known = std::ranges::lower_bound(from, cap - price) - from.begin();
      const long end = known > 0 ? std::min(most + 1, known + cells) : 0;
      to.resize(std::max(std::ssize(to), end), unpaid);
      for (long x = end - 1; x >= 0; --x) to[x] = std::min(to[x], from[std::max(0L, x - cells)] + price);
    };
    for (std::size_t row = 0; row < rows.size(); ++row, text.poll()) {
      while (std::ssize(costs) <= rows[row]) {
        const int price = by_length[rows.size() - row];  // this column meets all the rows from here on
        total += price;
        costs.emplace_back();
        for (std::size_t c = costs.size() - 1; c > 0; --c) buy(costs[c], costs[c - 1], 0, price);
      }
      total += by_length[rows[row]];
      for (int c = 1; c <= rows[row]; ++c) buy(costs[c], costs[c], c, by_length[rows[row]]);
    }
    least.assign(most + 1, static_cast<int>(cap));
    for (const Prices& each : costs) buy(least, each, 0, 0);
  }
};

}  // namespace

void by_diagonals(const Question& question, Goal goal, Text& text) {
  const Armies armies(question, goal);
  const long n = side_of(question);
  const long size = armies.sizes[0];
  const long count = std::ssize(armies.sizes);
  require(n <= 300 && size * count <= n * n, "the board is too large for this evidence, or the armies are");
  const Prices by_length = read_prices(n, text);
  long afforded = 0;
  for (const int shortest : {1, 2}) {
    std::vector<int> rows;
    for (int length = shortest; length <= n; length += 2) rows.insert(rows.end(), length < n ? 2 : 1, length);
    const Board colour(rows, by_length, size, unpaid, text);
    std::vector<long> costs{0};  // of each number of bishops, in the armies so far
    for (long army = 0; army < count; ++army) {
      std::vector<long> next(costs.size() + size, unpaid);
      for (std::size_t x = 0; x < costs.size(); ++x, text.poll()) {
        for (long part = 0; part <= size; ++part)
          next[x + part] = std::min(next[x + part], costs[x] + colour.least[part]);
      }
      while (next.back() > colour.total) next.pop_back();
      costs = std::move(next);
    }
    afforded += std::ssize(costs) - 1;
  }
  require(afforded < count * size, "the armies can pay these prices");
}

void by_triangle(const Question& question, Goal goal, Text& text) {
  const Armies armies(question, goal);
  const long side = side_of(question);
  const long n = text.number(1, 2000);
  const long middle = text.number(1, n * n);
  const long area = 2 * middle;
  const long whole = text.number(0, unpaid / 2);
  const long half = text.number((whole + 1) / 2, whole);
  require(armies.sizes[0] * n * n >= area * (side + 1) * (side + 1), "the armies have less than this area");
  std::vector<int> rows;
  for (int length = 1; length <= n; ++length) rows.push_back(length);
  const long stride = std::max(1L, n / 4);
  const long count = std::ssize(armies.sizes);
  const long cap = std::min<long>(9 * ((count + 1) / 2) * whole / (4 * count) + 1, unpaid);
  const Board triangle(rows, read_prices(n, text), area + 2 * n + stride, cap, text);
  require(count / 2 * whole + count % 2 * half > triangle.total, "the armies can pay these prices");

  // In each window, the lower convex hull of the least prices must not pass below the bent line.
  const auto owed = [&](long x) {
    return x <= middle ? half * x : half * middle + (whole - half) * (x - middle);
  };
  const Prices& least = triangle.least;
  for (long first = 0; first <= area; first += stride, text.poll()) {
    std::vector<long> hull;
    for (long x = first; x <= first + 2 * n + stride; hull.push_back(x++)) {
      for (; hull.size() > 1; hull.pop_back()) {
        const long a = hull[hull.size() - 2];
        if ((least[hull.back()] - least[a]) * (x - a) < (least[x] - least[a]) * (hull.back() - a)) break;
      }
    }
    for (std::size_t i = 1; i < hull.size(); ++i) {
      const long a = hull[i - 1];
      const long b = hull[i];
      for (const long x : {a, b, middle, area}) {
        require(x < a || x > std::min(b, area) ||
                    (least[a] * (b - x) + least[b] * (x - a)) * middle >= owed(x) * (b - a),
                "part of an army pays less than its share");
      }
    }
  }
}

}  // namespace verifier
