// The permanent of an n by n matrix A, which is the number of ways to place n rooks on its entries, by
// Glynn's formula. Give each row a sign, +1 or -1, with one row always +1. Write d for the vector of signs,
// and d . column for the signed sum of a column. Then, summing over all d,
//   2^(n-1) per(A) = the sum of (the product of the signs) * (the product over columns of d . column).
// That has 2^(n-1) terms, and needs almost no memory.
//
// Terms are taken in blocks of 64 that differ only in the signs of six rows. The columns are put in groups
// whose product is below 2^53 whatever the signs, so that doubles hold it exactly, and vector code multiplies
// a group out for a whole block. Only the few products of the groups are then multiplied as long numbers.
// Entries too large for that go through GMP.
//
// A column of small entries with an even sum often has d . column = 0, so most terms vanish. For each such
// column, a table gives one word whose bits mark the terms of a block that it makes 0. Doubling a row doubles
// the permanent and changes the parity of its columns, so a few rows are doubled to make most columns even.
//
// A matrix with c fewer columns than rows is padded with columns of ones, which multiplies the count by c!.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "count/methods.hpp"
#include "count/rook/glynn_kernel.hpp"
#include "count/rook/matrix.hpp"
#include "model/identity.hpp"
#include "run/parts.hpp"

namespace truce {
namespace {

constexpr double seconds_per_glynn_term = 5e-10;
constexpr double seconds_per_glynn_factor = 6e-10;
constexpr double seconds_per_signed_term_word = 2e-9;

constexpr int most_glynn_rows = 48;
constexpr int steps_per_part_bits = 16;

// Chooses the rows to double. Each doubled row also spreads the sums more widely, so that they are 0 less
// often, and that is weighed against the even columns that it gains.
class Doubling {
 public:
  static constexpr int most_doubled = 4;

  // Each row is given by a bit for each of its odd entries.
  explicit Doubling(const std::vector<std::uint64_t>& masks)
      : n_(static_cast<int>(masks.size())), masks_(masks) {
    search(0, std::accumulate(masks.begin(), masks.end(), std::uint64_t{0}, std::bit_xor()));
  }

  std::vector<int> best;

 private:
  void search(int first, std::uint64_t odd) {
    const double zeros =
        (n_ - std::popcount(odd)) / std::sqrt(n_ + 3.0 * static_cast<double>(chosen_.size()));
    if (zeros > most_zeros_) std::tie(most_zeros_, best) = std::tie(zeros, chosen_);
    if (std::ssize(chosen_) == std::min(most_doubled, n_ / 7)) return;
    for (int row = first; row < n_; ++row) {
      chosen_.push_back(row);
      search(row + 1, odd ^ masks_[row]);
      chosen_.pop_back();
    }
  }

  int n_;
  std::vector<std::uint64_t> masks_;
  std::vector<int> chosen_;
  double most_zeros_ = -1;
};

using IntegerMatrix = std::vector<std::vector<Integer>>;

// The signs of the rows follow a Gray code, in which one changes at each step. The last row's is always +1.
int sign_at(std::uint64_t step, int row) {
  return ((step ^ step >> 1) >> row & 1) != 0 ? -1 : 1;
}

Integer glynn_sum_by_gmp(const IntegerMatrix& rows, std::uint64_t first, std::uint64_t end, const Run& run) {
  const auto n = static_cast<int>(rows.size());
  std::vector<Integer> sums(n);
  const auto add_row = [&](int row, int times) {
    for (int column = 0; column < n; ++column) sums[column] += times * rows[row][column];
  };
  for (int row = 0; row < n; ++row) add_row(row, sign_at(first, row));
  Integer total;
  Integer product;
  for (std::uint64_t step = first; step < end; ++step) {
    run.poll();
    product = step % 2 == 0 ? 1 : -1;
    for (const Integer& sum : sums) product *= sum;
    total += product;
    const int row = std::countr_zero(step + 1);
    add_row(row, 2 * sign_at(step + 1, row));
  }
  return total;
}

class SmallGlynn {
 public:
  static constexpr int block_rows = glynn::block_rows;
  static constexpr int most_groups = 12;

  explicit SmallGlynn(const IntegerMatrix& matrix)
      : n_(static_cast<int>(matrix.size())), rows_(n_), in_block_(n_) {
    const Integer limit = Integer(1) << 53;
    Integer bound = limit;
    for (int column = 0; column < n_; ++column) {
      Integer most = 1;
      for (int row = 0; row < n_; ++row) {
        most += abs(matrix[row][column]);
        rows_[row].push_back(matrix[row][column].get_d());
      }
      is_exact_ = is_exact_ && 2 * most < limit;
      if ((bound *= most) >= limit) {
        group_starts_.push_back(column);
        bound = most;
      }
      for (int signs = 0; signs < glynn::block; ++signs) {
        for (int row = 0; row < std::min(n_, block_rows); ++row)
          in_block_[column][signs] += sign_at(signs, row) * rows_[row][column];
      }
      if (most % 2 == 1 && most <= largest_sum) add_zeros(column, most.get_d() - 1);
    }
    group_starts_.push_back(n_);
    if (survivors_ > most_survivors_to_skip) zeros_.clear();
  }

  [[nodiscard]] int groups() const { return static_cast<int>(group_starts_.size()) - 1; }
  [[nodiscard]] bool applies() const { return is_exact_ && n_ > block_rows && groups() <= most_groups; }
  // About the share of the terms that are not 0.
  [[nodiscard]] double survivors() const { return survivors_; }

  // The terms of the blocks from `first` up to `end`.
  [[nodiscard]] Integer sum(std::uint64_t first, std::uint64_t end, const Run& run) const {
    return [&]<int... Groups>(std::integer_sequence<int, Groups...>) {
      constexpr std::array sums{&SmallGlynn::sum_in<Groups>...};
      constexpr std::array room{Groups...};
      return (this->*sums[std::ranges::lower_bound(room, groups()) - room.begin()])(first, end, run);
    }
    (std::integer_sequence<int, 3, 4, 5, 7, most_groups>());
  }

 private:
  using Lanes = glynn::Lanes;

  static constexpr int largest_sum = 64;
  static constexpr double most_survivors_to_skip = 0.1;

  // For each signed sum of a column over the rows outside a block, the terms of the block that are then 0.
  struct Zeros {
    int column;
    std::array<std::uint64_t, 2 * largest_sum + 1> terms{};
  };

  void add_zeros(int column, double total) {
    Zeros& zeros = zeros_.emplace_back(Zeros{column});
    for (int signs = 0; signs < glynn::block; ++signs)
      zeros.terms[largest_sum - static_cast<int>(in_block_[column][signs])] |= std::uint64_t{1} << signs;
    survivors_ *= 1 - 0.5 / std::sqrt(1.25 * total + 0.5);  // the sums are far from independent
  }

  template <int Groups>
  [[nodiscard]] Integer sum_in(std::uint64_t first, std::uint64_t end, const Run& run) const {
    constexpr std::uint64_t odd_terms = 0xAAAA'AAAA'AAAA'AAAA;
    std::vector<double> outside(n_);
    const auto add_row = [&](int row, int times) {
      for (int column = 0; column < n_; ++column) outside[column] += times * rows_[block_rows + row][column];
    };
    for (int row = 0; row < n_ - block_rows; ++row) add_row(row, sign_at(first, row));
    std::array<Lanes, Groups> products;
    for (Lanes& lanes : products) lanes.fill(1);
    // The sums of the positive and of the negative terms, in base 2^64 with delayed carries.
    std::array<std::array<Wide, Groups>, 2> totals{};
    for (std::uint64_t step = first; step < end; ++step) {
      if (step % 1024 == 0) run.poll();
      std::uint64_t dead = 0;
      for (const Zeros& zeros : zeros_)
        dead |= zeros.terms[largest_sum + static_cast<int>(outside[zeros.column])];
      const glynn::Signs signs = ~dead == 0 ? glynn::Signs{}
                                            : glynn::multiply_block(outside.data(), in_block_.data(),
                                                                    group_starts_, ~dead, products.data());
      // The signs of the rows multiply to -1 at every other term.
      const std::uint64_t negative = signs.negative ^ (step % 2 == 0 ? odd_terms : ~odd_terms);
      for (std::uint64_t live = signs.non_zero; live != 0; live &= live - 1) {
        const int i = std::countr_zero(live);
        std::array<std::uint64_t, Groups> term{1};
#pragma GCC unroll 12
        for (int group = 0; group < Groups; ++group) {
          const auto factor = static_cast<std::uint64_t>(static_cast<long>(products[group][i]));
          Wide carry = 0;
#pragma GCC unroll 12
          for (int w = 0; w <= group; ++w, carry >>= 64)
            term[w] = static_cast<std::uint64_t>(carry += Wide{term[w]} * factor);
        }
        auto& total = totals[negative >> i & 1];
#pragma GCC unroll 12
        for (int w = 0; w < Groups; ++w) total[w] += term[w];
      }
      const int row = std::countr_zero(step + 1);
      add_row(row, 2 * sign_at(step + 1, row));
    }
    Integer value;
    for (int w = Groups - 1; w >= 0; --w)
      value = (value << 64) + to_integer(totals[0][w]) - to_integer(totals[1][w]);
    return value;
  }

  int n_;
  std::vector<std::vector<double>> rows_;
  std::vector<Lanes> in_block_;  // for each column, its signed sums over the rows of a block
  std::vector<int> group_starts_;
  std::vector<Zeros> zeros_;
  double survivors_ = 1;
  bool is_exact_ = true;
};

// A square matrix, made ready for the formula.
class Glynn {
 public:
  // `padding` is the number of its lines that are only there to make it square.
  Glynn(IntegerMatrix matrix, long padding)
      : matrix_(std::move(matrix)),
        doubled_(make_columns_even(matrix_)),
        small_(matrix_),
        divisor_(factorial(padding) << (matrix_.size() - 1 + doubled_.size())) {}

  [[nodiscard]] const SmallGlynn& small() const { return small_; }
  [[nodiscard]] const std::vector<int>& doubled() const { return doubled_; }
  // The sum has 2^`step_bits` steps, each of which is a block or, in GMP, a term.
  [[nodiscard]] int step_bits() const {
    return static_cast<int>(matrix_.size()) - 1 - (small_.applies() ? SmallGlynn::block_rows : 0);
  }

  // Each part of the job has 2^`part_bits` steps, and is charged its share of the estimated `seconds`.
  Integer permanent(const Fingerprint& job, int part_bits, double seconds, Run& run) const {
    const std::size_t parts = std::size_t{1} << (step_bits() - part_bits);
    const Sums sum = sum_parts(run, job, parts, [&](std::size_t part) {
      const std::uint64_t first = part << part_bits;
      const std::uint64_t end = (part + 1) << part_bits;
      tick(ticks_in(seconds / static_cast<double>(parts)));
      return Sums{small_.applies() ? small_.sum(first, end, run)
                                   : glynn_sum_by_gmp(matrix_, first, end, run)};
    });
    return divide_exactly(entry(sum, 0), divisor_);
  }

 private:
  // Returns the rows that it doubled.
  static std::vector<int> make_columns_even(IntegerMatrix& matrix) {
    std::vector<std::uint64_t> odd_entries(matrix.size());
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      for (std::size_t column = 0; column < matrix.size(); ++column)
        odd_entries[row] |= std::uint64_t{matrix[row][column] % 2 != 0} << column;
    }
    std::vector<int> rows = Doubling(odd_entries).best;
    for (const int row : rows) {
      for (Integer& entry : matrix[row]) entry *= 2;
    }
    return rows;
  }

  IntegerMatrix matrix_;
  std::vector<int> doubled_;
  SmallGlynn small_;
  Integer divisor_;
};

// A plan for one count, the permanent of the matrix.
Plan plan_signed(IntegerMatrix entries, long padding, const Fingerprint& job) {
  constexpr int most_parts_bits = 20;
  const auto n = static_cast<double>(entries.size());
  std::size_t longest = 0;
  for (const std::vector<Integer>& row : entries)
    longest = std::max(longest, bit_length(std::ranges::max(row, {}, bit_length)));
  const auto formula = std::make_shared<const Glynn>(std::move(entries), padding);
  const int step_bits = formula->step_bits();
  const int part_bits = std::max(std::min(step_bits, steps_per_part_bits), step_bits - most_parts_bits);
  const double seconds =
      std::exp2(n - 1) * (formula->small().applies()
                              ? seconds_per_signed_term_word * formula->small().groups()
                              : seconds_per::big_number * n * (1 + static_cast<double>(longest) / 64));
  return {{seconds},
          [=](Run& run) { return CountsBySize{formula->permanent(job, part_bits, seconds, run)}; }};
}

}  // namespace

std::optional<Plan> rook::plan_glynn(const Matrix& matrix, const Wanted& wanted) {
  const int n = matrix.height();
  if (wanted.least != matrix.columns || n <= SmallGlynn::block_rows || n > most_glynn_rows ||
      matrix.has_repeats())
    return std::nullopt;
  IntegerMatrix entries(n, std::vector<Integer>(n, 1));
  for (int row = 0; row < n; ++row) {
    std::fill_n(entries[row].begin(), matrix.columns, 0);
    for (std::size_t i = 0; i < matrix.rows[row].size(); ++i)
      entries[row][matrix.rows[row][i]] = matrix.weights.empty() ? 1 : matrix.weights[row][i];
  }
  if (!matrix.weights.empty()) {
    Fingerprint job("weighted glynn", matrix.columns, matrix.rows);
    for (const std::vector<Integer>& row : entries)
      std::ranges::for_each(row, [&](const Integer& entry) { job.add(entry.get_str()); });
    Plan plan = plan_signed(std::move(entries), n - matrix.columns, job);
    plan.count = [permanent = std::move(plan.count), columns = matrix.columns](Run& run) {
      CountsBySize counts = permanent(run);
      counts.insert(counts.begin(), columns, 0);
      return counts;
    };
    return plan;
  }
  const auto formula = std::make_shared<const Glynn>(std::move(entries), n - matrix.columns);
  const double seconds = std::exp2(n - 1) * (seconds_per_glynn_term +
                                             formula->small().survivors() * seconds_per_glynn_factor * n);
  return Plan{{seconds},
              [=, columns = matrix.columns,
               job = Fingerprint("glynn", matrix.columns, matrix.rows, formula->doubled())](Run& run) {
                CountsBySize counts(columns + 1);
                counts[columns] = formula->permanent(job, std::min(formula->step_bits(), steps_per_part_bits),
                                                     seconds, run);
                return counts;
              }};
}

// The weighted count of as many rooks as fit is the permanent of the weights. A hole has the weight 0.
std::optional<Plan> plan_permanent(const Planning<Problem>& planning) {
  const auto& [board, pieces, sizes, size_mode, attacks, xray, symmetry, modulus, rules, weights,
               is_pointwise] = planning.problem;
  const long k = std::min(board.rows, board.columns);
  const long n = std::max(board.rows, board.columns);
  if (weights.empty() || !rules.empty() || pieces.size() != 1 || !pieces[0].is_rook() ||
      !attacks.is_peace() || size_mode != SizeMode::exactly || sizes[0] != k || !symmetry.is_trivial() ||
      board.has_walls() || !board.fixed.empty() || board.wrap != Wrap::none || !board.is_plane() || k == 0 ||
      n > most_glynn_rows) {
    return std::nullopt;
  }
  IntegerMatrix entries(n, std::vector<Integer>(n, 1));
  for (int square = 0; square < board.size(); ++square)
    entries[board.square(square).row][board.square(square).column] =
        board.at(square) == Terrain::free ? weights[square] : 0;
  return plan_signed(std::move(entries), n - k, Fingerprint("permanent", identity_of(planning.problem)));
}

}  // namespace truce
