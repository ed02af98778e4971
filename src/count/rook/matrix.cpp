#include "count/rook/matrix.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "base/graph.hpp"
#include "base/integer.hpp"
#include "base/sort_by.hpp"
#include "plan/portfolio.hpp"
#include "run/parts.hpp"

namespace truce::rook {
namespace {

constexpr double seconds_per_ferrers_term = 2e-8;
constexpr double seconds_per_ferrers_term_bit = 5e-12;
constexpr double seconds_per_band_set_up = 1e-3;
constexpr double seconds_per_band_entry = 1e-6;

void reduce(CountsBySize& numbers, const Wanted& wanted) {
  if (!wanted.modulus) return;
  for (Integer& value : numbers) value = residue(value, *wanted.modulus);
}

// Splits the matrix into blocks that share no row or column, and drops empty rows and columns. A block is
// transposed if it would have more columns than rows.
std::vector<Matrix> blocks_of(const Matrix& matrix) {
  Graph lines =
      Matrix{matrix.columns, matrix.rows}.transposed().rows;  // the columns, and after them the rows
  for (auto& column : lines) {
    for (int& row : column) row += matrix.columns;
  }
  lines.insert(lines.end(), matrix.rows.begin(), matrix.rows.end());
  std::vector<Matrix> blocks;
  std::vector<int> renumbered(matrix.columns);
  for (const std::vector<int>& component : components_of(lines)) {
    if (component.size() == 1) continue;
    Matrix block;
    for (const int line : component) {
      if (line < matrix.columns) {
        renumbered[line] = block.columns++;
      } else {
        block.rows.push_back(lines[line]);
        if (!matrix.weights.empty()) block.weights.push_back(matrix.weights[line - matrix.columns]);
        for (int& column : block.rows.back()) column = renumbered[column];
      }
    }
    blocks.push_back(block.columns <= block.height() ? std::move(block) : block.transposed());
  }
  return blocks;
}

std::optional<std::vector<long>> ferrers_lengths(Matrix matrix) {
  sort_by(matrix.rows, &std::vector<int>::size);
  std::vector<long> lengths;
  for (int i = 0; i < matrix.height(); ++i) {
    if (i > 0 && !std::ranges::includes(matrix.rows[i], matrix.rows[i - 1])) return std::nullopt;
    lengths.push_back(std::ssize(matrix.rows[i]));
  }
  return lengths;
}

// By inclusion and exclusion over the rooks that stand on missing entries: with q the rook numbers of the
// complement in an m by n rectangle, r(k) is the sum of (-1)^j q(j) C(m-j, k-j) C(n-j, k-j) (k-j)!.
Plan plan_complement(const Matrix& matrix, const Wanted& wanted, const Run& run) {
  Matrix complement{matrix.columns, std::vector<std::vector<int>>(matrix.height())};
  for (int row = 0; row < matrix.height(); ++row) {
    for (int column = 0; column < matrix.columns; ++column) {
      if (!std::ranges::binary_search(matrix.rows[row], column)) complement.rows[row].push_back(column);
    }
  }
  Plan plan = plan_matrix(complement, {0, wanted.most, wanted.modulus}, run);
  const auto most = static_cast<double>(wanted.most);
  plan.cost.seconds +=
      (most - static_cast<double>(wanted.least) + 1) * most * big_number_seconds(8 * most) / 8;
  plan.count = [inner = std::move(plan.count), wanted, m = matrix.height(), n = matrix.columns](Run& active) {
    const CountsBySize missing = inner(active);
    CountsBySize numbers(wanted.most + 1);
    for (long k = wanted.least; k <= wanted.most; ++k) {
      tick(ticks_in(big_number_seconds(static_cast<double>(k))) * k);
      Integer ways = 1;  // to place the other k - j rooks
      for (long j = k; j >= 0; --j) {
        numbers[k] += (j % 2 == 0 ? 1 : -1) * entry(missing, j) * ways;
        ways = ways * (m - j + 1) * (n - j + 1) / (k - j + 1);
      }
    }
    return numbers;
  };
  return plan;
}

using BlockMethod = std::optional<Plan>(const Matrix& block, const Wanted& wanted, const Run& run,
                                        double to_beat);

// The last two methods take a while to plan, so they are skipped if the best plan so far would finish sooner.
constexpr Named<BlockMethod*> block_methods[] = {
    {"subsets",
     [](const Matrix& block, const Wanted&, const Run& run, double) { return plan_subsets(block, run); }},
    {"glynn",
     [](const Matrix& block, const Wanted& wanted, const Run&, double) { return plan_glynn(block, wanted); }},
    {"few",
     [](const Matrix& block, const Wanted& wanted, const Run&, double) { return plan_few(block, wanted); }},
    {"complement",
     [](const Matrix& block, const Wanted& wanted, const Run& run, double to_beat) {
       const bool is_dense = 2 * block.entries() > static_cast<double>(block.height()) * block.columns;
       const bool suits = is_dense && block.is_of_ones() && to_beat > seconds_per::small_plan;
       return suits ? std::optional(plan_complement(block, wanted, run)) : std::nullopt;
     }},
    {"band",
     [](const Matrix& block, const Wanted& wanted, const Run&, double to_beat) {
       const double planning = seconds_per_band_set_up + seconds_per_band_entry * block.entries();
       return to_beat > planning ? plan_band(block, wanted) : std::nullopt;
     }},
};

Plan plan_block(const Matrix& block, const Wanted& wanted, const Run& run) {
  if (auto lengths = block.is_of_ones() ? ferrers_lengths(block) : std::nullopt)
    return plan_ferrers(std::move(*lengths), wanted);
  const auto ask = [&](const auto& row, double to_beat) { return row.method(block, wanted, run, to_beat); };
  const auto refuse = [](Run&) -> CountsBySize { throw Halt{"the board has too many lines"}; };
  return Portfolio()
      .gather<Plan>(block_methods, {}, run, ask)
      .best()
      .value_or(Plan{Cost::unreachable(), refuse});
}

}  // namespace

double Matrix::entries() const {
  double total = 0;
  for (const auto& row : rows) total += static_cast<double>(row.size());
  return total;
}

bool Matrix::has_repeats() const {
  return std::ranges::any_of(rows,
                             [](const auto& row) { return std::ranges::adjacent_find(row) != row.end(); });
}

Matrix Matrix::transposed() const {
  Matrix other{height(), std::vector<std::vector<int>>(columns)};
  other.weights.resize(weights.empty() ? 0 : columns);
  for (int row = 0; row < height(); ++row) {
    for (const int column : rows[row]) other.rows[column].push_back(row);
    for (std::size_t i = 0; !weights.empty() && i < rows[row].size(); ++i)
      other.weights[rows[row][i]].push_back(weights[row][i]);
  }
  return other;
}

Plan plan_matrix(const Matrix& matrix, const Wanted& wanted, const Run& run) {
  assert(std::ranges::all_of(matrix.rows, std::ranges::is_sorted));
  const std::vector<Matrix> blocks = blocks_of(matrix);
  long capacity = 0;
  for (const Matrix& block : blocks) capacity += block.columns;
  if (capacity < wanted.least) return {{}, [](Run&) { return CountsBySize{}; }};
  std::vector<Plan> factors;
  for (const Matrix& block : blocks) {
    // A block must hold what the others have no room for.
    const long least = std::max<long>(0, wanted.least - (capacity - block.columns));
    factors.push_back(
        plan_block(block, {least, std::min<long>(wanted.most, block.columns), wanted.modulus}, run));
  }
  return plan_product(std::move(factors), wanted);
}

Plan plan_product(std::vector<Plan> factors, const Wanted& wanted) {
  Cost cost;
  for (const Plan& factor : factors) cost += factor.cost;
  return {cost, [factors = std::move(factors), wanted](Run& run) {
            std::vector<CountsBySize> products{{1}};
            for_each_job(factors.size(), [&](std::size_t i) { products.push_back(factors[i].count(run)); });
            for (std::size_t i = 0; i + 1 < products.size(); i += 2) {  // in a balanced tree
              products.push_back(
                  convolve(std::exchange(products[i], {}), std::exchange(products[i + 1], {}), wanted.most));
              reduce(products.back(), wanted);
            }
            return products.back();
          }};
}

// Rows are added from the shortest. Each of k - 1 earlier rooks takes one column from the new row, so the
// number r(k) of ways to place k rooks grows by (length - k + 1) r(k-1).
Plan plan_ferrers(std::vector<long> lengths, const Wanted& wanted) {
  assert(std::ranges::is_sorted(lengths));
  const auto rows = static_cast<double>(lengths.size());
  const double most = std::min(
      {rows, static_cast<double>(wanted.most), lengths.empty() ? 0.0 : static_cast<double>(lengths.back())});
  const double bits =
      wanted.modulus ? static_cast<double>(bit_length(*wanted.modulus)) : most * std::log2(rows + 2);
  return {{rows * most * (seconds_per_ferrers_term + seconds_per_ferrers_term_bit * bits), most * bits},
          [lengths = std::move(lengths), wanted](Run&) {
            CountsBySize numbers{1};
            for (const long length : lengths) {
              tick(numbers.size() * (6 + mpz_size(numbers[numbers.size() / 2].get_mpz_t()) / 4));
              if (std::ssize(numbers) <= std::min(wanted.most, length)) numbers.emplace_back();
              for (long k = std::ssize(numbers) - 1; k > 0; --k) {
                mpz_addmul_ui(numbers[k].get_mpz_t(), numbers[k - 1].get_mpz_t(), length - k + 1);
                if (wanted.modulus) numbers[k] %= *wanted.modulus;
              }
            }
            return numbers;
          }};
}

}  // namespace truce::rook
