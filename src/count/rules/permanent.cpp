// The permanent of an integer matrix, which is the weighted count of as many rooks as fit, by Glynn's
// formula.
//
// count/rook/glynn.cpp has the formula, its blocks of 64 terms, and the way to skip those that are 0. Here
// the entries may be any integers. The columns are put in groups whose product is below 2^53 whatever the
// signs, so that doubles hold it exactly, and vector code multiplies a group out for a whole block. Only the
// few products of the groups are then multiplied as long numbers. Entries too large for that go through GMP.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "count/rook/doubling.hpp"
#include "count/rook/glynn_kernel.hpp"
#include "model/identity.hpp"
#include "plan/method.hpp"
#include "run/parts.hpp"

namespace truce {
namespace {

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
  static constexpr int block_rows = permanent::block_rows;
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
      for (int signs = 0; signs < permanent::block; ++signs) {
        for (int row = 0; row < std::min(n_, block_rows); ++row)
          in_block_[column][signs] += sign_at(signs, row) * rows_[row][column];
      }
    }
    group_starts_.push_back(n_);
  }

  [[nodiscard]] int groups() const { return static_cast<int>(group_starts_.size()) - 1; }
  [[nodiscard]] bool applies() const { return is_exact_ && n_ > block_rows && groups() <= most_groups; }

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
  using Lanes = permanent::Lanes;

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
    std::array<std::array<Wide, Groups>, 2>
        totals{};  // positive and negative, in base 2^64 with late carries
    Pacer pacer(run, 1024);
    for (std::uint64_t step = first; step < end; ++step) {
      pacer.tick();
      const permanent::Signs signs =
          permanent::multiply_block(outside.data(), in_block_.data(), group_starts_, products.data());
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
  bool is_exact_ = true;
};

// A rectangle is made square with lines of ones, and a hole has the weight 0.
IntegerMatrix square_matrix_of(const Problem& problem) {
  const Board& board = problem.board;
  const long n = std::max(board.rows, board.columns);
  IntegerMatrix matrix(n, std::vector<Integer>(n, 1));
  for (int square = 0; square < board.size(); ++square)
    matrix[board.square(square).row][board.square(square).column] =
        board.at(square) == Terrain::free ? problem.weights[square] : 0;
  return matrix;
}

// Returns the number of rows that it doubled.
std::size_t make_columns_even(IntegerMatrix& matrix) {
  std::vector<std::uint64_t> odd_entries(matrix.size());
  for (std::size_t row = 0; row < matrix.size(); ++row) {
    for (std::size_t column = 0; column < matrix.size(); ++column)
      odd_entries[row] |= std::uint64_t{matrix[row][column] % 2 != 0} << column;
  }
  const std::vector<int> rows = rook::rows_to_double(odd_entries);
  for (const int row : rows) {
    for (Integer& entry : matrix[row]) entry *= 2;
  }
  return rows.size();
}

}  // namespace

std::optional<Plan> plan_permanent(const RulePlanning& planning) {
  constexpr long most_rows = 48;
  constexpr int most_bits_of_a_part = 16;
  const auto& [board, pieces, sizes, want, attacks, xray, symmetry, modulus, rules, weights, is_pointwise] =
      static_cast<const Problem&>(planning.problem);
  const long k = std::min(board.rows, board.columns);
  const auto n = static_cast<int>(std::min(most_rows + 1, std::max(board.rows, board.columns)));
  if (weights.empty() || !rules.empty() || pieces.size() != 1 || !pieces[0].is_rook() ||
      !attacks.is_peace() || want != Want::exactly || sizes[0] != k || !symmetry.is_trivial() ||
      board.has_walls() || !board.fixed.empty() || board.wrap != Wrap::none || !board.is_plane() || k == 0 ||
      n > most_rows) {
    return std::nullopt;
  }
  IntegerMatrix matrix = square_matrix_of(planning.problem);
  const Integer divisor = factorial(n - k) << (n - 1 + make_columns_even(matrix));
  const auto small = std::make_shared<const SmallGlynn>(matrix);
  const int step_bits = n - 1 - (small->applies() ? SmallGlynn::block_rows : 0);
  const int part_bits = std::max(std::min(step_bits, most_bits_of_a_part), step_bits - 20);
  const double words = 1 + static_cast<double>(bit_length(std::ranges::max(weights, {}, bit_length))) / 64;
  const double seconds = small->applies() ? seconds_per::signed_term_word * small->groups()
                                          : seconds_per::big_number * n * words;
  return Plan{{std::exp2(n - 1) * seconds},
              [=, job = Fingerprint("permanent", identity_of(planning.problem))](Run& run) {
                const Sums sum =
                    sum_parts(run, job, std::size_t{1} << (step_bits - part_bits), [&](std::size_t part) {
                      const std::uint64_t first = part << part_bits;
                      const std::uint64_t end = (part + 1) << part_bits;
                      return Sums{small->applies() ? small->sum(first, end, run)
                                                   : glynn_sum_by_gmp(matrix, first, end, run)};
                    });
                return Tally{divide_exactly(entry(sum, 0), divisor)};
              }};
}

}  // namespace truce
