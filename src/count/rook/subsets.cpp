// All rook numbers (matrix.hpp) of a dense matrix, by dynamic programming over the sets of columns in use.
//
// After each row, ways[S] counts the placements that use exactly the columns S. The table is computed modulo
// each of several primes, whose product exceeds every rook number (plan/residues.hpp). Each prime takes
// 2^columns words, and about rows * 2^columns * columns / 4 additions if half the entries are present.

#include <bit>
#include <cmath>

#include "base/integer.hpp"
#include "count/rook/matrix.hpp"
#include "plan/residues.hpp"

namespace truce::rook {
namespace {

constexpr double seconds_per_subsets_prime = 2e-5;
constexpr double seconds_per_subsets_entry = 4e-10;

// An upper bound: a placement takes one entry or none from each row, and likewise from each column.
Integer bound_on_placements(const Matrix& matrix) {
  const auto product = [](const Matrix& lines) {
    Integer result = 1;
    for (const auto& line : lines.rows) result *= line.size() + 1;
    return result;
  };
  return std::min(product(matrix), product(matrix.transposed()));
}

// Sets are taken in descending order, a block at a time, so that each is read before its row changes it.
void add_row(std::vector<std::uint64_t>& ways, const std::vector<int>& row, unsigned long prime) {
  const std::size_t block = std::min<std::size_t>(ways.size(), 1 << 10);
  std::vector<std::uint64_t> before(block);
  const auto add = [prime](std::uint64_t* to, const std::uint64_t* from, std::size_t length) {
    for (std::size_t i = 0; i < length; ++i) {
      const std::uint64_t sum = to[i] + from[i] - prime;
      to[i] = sum + (prime & -(sum >> 63));
    }
  };
  for (std::size_t start = ways.size(); start > 0;) {
    tick(1 + block * (row.size() + 1) / 8);
    start -= block;
    std::copy_n(&ways[start], block, before.begin());
    for (const int column : row) {
      const std::size_t bit = std::size_t{1} << column;
      if ((start & bit) != 0) add(&ways[start], &ways[start - bit], block);
      for (std::size_t i = bit; i < block; i += 2 * bit) add(&ways[start + i], &before[i - bit], bit);
    }
  }
}

CountsBySize count(const Matrix& matrix, unsigned long prime) {
  std::vector<std::uint64_t> ways(std::size_t{1} << matrix.columns);
  ways[0] = 1;
  for (const auto& row : matrix.rows) add_row(ways, row, prime);
  std::vector<Wide> by_size(matrix.columns + 1);
  for (std::size_t set = 0; set < ways.size(); ++set) by_size[std::popcount(set)] += ways[set];
  CountsBySize counts;
  for (const Wide total : by_size) counts.push_back(to_integer(total));
  return counts;
}

}  // namespace

std::optional<Plan> plan_subsets(const Matrix& matrix, const Run& run) {
  if (matrix.columns > 40 || !matrix.weights.empty()) return std::nullopt;
  const double sets = std::exp2(matrix.columns);
  constexpr int bits = 62;
  const Integer bound = bound_on_placements(matrix);
  const double primes = residues_needed(bound, bits);
  const double tables = std::min<double>(primes, run.threads());
  const bool all_fit = 8 * sets * tables < run.memory_limit();
  return Plan{{primes * (seconds_per_subsets_prime +
                         seconds_per_subsets_entry * sets * (matrix.entries() + matrix.height())),
               8 * sets * (all_fit ? tables : 1)},
              [matrix, bound, sets, all_fit](Run& active) {
                active.need_memory(8 * sets);
                return count_by_residues(active, Fingerprint("subsets", matrix.columns, matrix.rows), bound,
                                         bits, all_fit ? Pace::together : Pace::in_turn,
                                         [&](unsigned long prime) { return count(matrix, prime); });
              }};
}

}  // namespace truce::rook
