// A theorem of docs/proofs.md, by its number. The verifier checks that it applies, and works out its bound.
// The proof is for the reader to check.

#include "kinds.hpp"

namespace verifier {
namespace {

// The fewest cells that two armies of kings leave empty, if the first has this size.
long least_empty_by_kings(long m, long n, long size) {
  long empty = m * n;
  if (size <= (m - 1) * n) empty = std::min(empty, n + (size % n != 0 ? 1 : 0));
  if (size <= (n - 1) * m) empty = std::min(empty, m + (size % m != 0 ? 1 : 0));
  for (long k = 1; k <= m; ++k) {
    for (long w = 1; w <= n; ++w) {
      if (k < m && w < n && k * w >= size) empty = std::min(empty, k + w + 1);
      if (k * w >= m * n - size) empty = std::min(empty, k + w - 1);
    }
  }
  return empty;
}

// L(x) of Theorem 3, rounded down.
long price_of_bishops(long n, long x) {
  long most = -huge;
  for (long p = 0; p <= n; ++p) {
    const long k = n + p + 1;
    long root = 0;  // of 4 k^2 (2x + p^2 + p), rounded down
    for (long bit = 1L << 30; bit > 0; bit /= 2)
      root += (root + bit) * (root + bit) <= 4 * k * k * (2 * x + p * p + p) ? bit : 0;
    most = std::max(most, k * k + 2 * x - root);
  }
  return (n * n - 1 + 2 * x - most) >> 1;
}

// The most pieces that Theorem 8 allows, or `huge` if it does not apply.
long most_on_torus(const Question& question) {
  const auto rides = [&](long down, long across) {
    const std::vector<Move>& moves = question.groups[0].moves;
    return std::ranges::count(moves, Move{Move::plain, huge, {down, across}}) > 0;
  };
  const long n = question.sides[0];
  const int diagonals = (rides(1, 1) ? 1 : 0) + (rides(1, -1) ? 1 : 0);
  if (question.sides != std::vector{n, n} || n == 0 || question.joined.size() != 2 ||
      question.has("twisted") || std::ranges::count(question.terrain, Terrain::wall) > 0 ||
      !question.is_plain() || question.groups[0].size != Group::open ||
      !question.ranges.contains({"pairs", {0, 0}}) || !rides(0, 1) || !rides(1, 0) || diagonals == 0)
    return huge;
  return n - (diagonals == 2 && (n % 3 == 0 || n % 4 == 0) ? 2 : 1 - n % 2);
}

bool refutes(long theorem, const Question& question, Goal goal) {
  const long m = question.sides.front();
  const long n = question.sides.back();
  if (theorem == 8)
    return goal && question.measure == "pieces" && !question.is_least && *goal > most_on_torus(question);
  if (theorem == 7) {
    const auto is_domination = [](const auto& rule) {
      return rule.first.ends_with("covered") && rule.second.least > 0;
    };
    return is_plain_board_of(question, huge, {{0, 1}, {1, 1}}) && question.groups.size() == 1 && goal &&
           question.is_least && question.measure == "pieces" &&
           std::ranges::any_of(question.ranges, is_domination) &&
           *goal < std::min(std::min(m, n) - 1, (m + n + 1) / 4);
  }
  const Armies armies(question, goal);
  const auto have_more = [&](std::size_t count, long most) {
    return m == n && armies.sizes.size() == count && armies.sizes[0] > most;
  };
  const bool are_bishops = is_plain_board_of(question, huge, {{1, 1}});
  if (theorem == 1) return are_bishops && have_more(4, n * n / 6);
  if (theorem == 2)  // with kappa rounded up to twelve places
    return are_bishops && m == n &&
           have_more(3, n >= 60 ? (227'083'346'212 * 4 * n * n / 1'000'000'000'000 + 3) / 4
                                : (227'083'346'212 * (2 * n + 1) * (2 * n + 1) / 1'000'000'000'000 + 1) / 4);
  if (const long a = armies.sizes[0]; theorem == 3)
    return are_bishops && m == n && a >= 2 &&
           std::ssize(armies.sizes) *
                   std::min(price_of_bishops(n, a), price_of_bishops(n, 1) + price_of_bishops(n, a - 1)) >
               2 * n * n;
  if (theorem == 4)
    return is_plain_board_of(question, 1, {{0, 1}, {1, 1}}) && armies.sizes.size() == 2 &&
           least_empty_by_kings(m, n, armies.sizes[0]) > armies.spare;
  const std::size_t count = armies.sizes.size();  // an even number of armies can merge into two
  return theorem == 6 && is_plain_board_of(question, 1, {{1, 2}}) && n >= 31 && count % 2 == 0 &&
         have_more(count, (n - 1) * (n - 1) / static_cast<long>(count));
}

}  // namespace

void by_theorem(const Question& question, Goal goal, Text& text) {
  require(refutes(text.number(1, 8), question, goal), "the theorem does not give this bound");
}

}  // namespace verifier
