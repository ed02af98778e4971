// Closed forms for non-attacking rooks on a bare board, with any symmetry. Wrapping changes nothing.
//
// Choose the lines that hold rooks, and what is left is a full placement on a smaller square board:
//   no symmetry       C(m,k) C(n,k) k!
//   one diagonal      C(n,k) Q(k), where Q(k) = Q(k-1) + (k-1) Q(k-2): the rook of the last column is on
//                     the diagonal, or is one of a mirror pair
// Under a half turn, lines go in opposite pairs, and so do the rooks, but for one on the centre square.
// With j = floor(k/2), and m' and n' pairs of lines:
//   half turn         C(m',j) C(n',j) j! 2^j
//   both diagonals    C(n',j) D(j), where D(j) = 2 D(j-1) + 2 (j-1) D(j-2): the outer pair is on one of
//                     two diagonals, or joins one of j-1 other pairs in one of two ways
//   quarter turn      C(n',j) j! / (j/2)! for even j: match the pairs up, and turn each match either way
// A rook and its mirror image share a line, so a mirror or a flip allows one rook, on the axis.
// Q and D count involutions, and the class Involutions evaluates them by binary splitting.

#include <array>
#include <cmath>

#include "base/integer.hpp"
#include "count/grid/binomial.hpp"
#include "plan/method.hpp"
#include "run/run.hpp"
#include "run/threads.hpp"

namespace truce {
namespace {

constexpr long shortest_split = 24;

// Evaluates a(n), where a(0) = 1 and a(n) = factor * (a(n-1) + (n-1) a(n-2)). That counts involutions, the
// permutations that are their own inverses, each weighted by `factor` to the power of its number of cycles.
// Write n = 2m + e, where e is 0 or 1. There are C(m,j) R(j) involutions with 2j + e fixed points, where R(j)
// is the product of 2i + 2e + 1 for j <= i < m, and each has m + e + j cycles.
//
// The sum over j is cut into blocks. The ratio of consecutive terms is a fraction of small numbers, so a
// block is summed by binary splitting: each half is summed as an exact fraction, and the two are combined.
// Blocks are then joined in pairs by Horner's rule, which needs just two large products for each join,
// because the binomials are much shorter than R. That takes half the time of binary splitting on the
// recurrence's matrices.
class Involutions {
 public:
  Involutions(long n, int factor, const Run& run) : m_(n / 2), e_(n % 2), factor_(factor), run_(run) {}

  [[nodiscard]] Integer sum() const {
    const long blocks = m_ < 2000 ? 1 : run_.is_second() ? 32 : 64;
    std::vector<Stretch> level(blocks);
    const auto fill = [&](std::size_t i, int) { level[i] = block(m_ * i / blocks, m_ * (i + 1) / blocks); };
    for (in_parallel(run_, blocks, fill); level.size() > 1;) {
      std::vector<Stretch> next(level.size() / 2);
      in_parallel(run_, next.size(), [&](std::size_t i, int) {
        const Stretch& low = level[2 * i];
        const Stretch& high = level[2 * i + 1];
        next[i] = {low.sum * high.odds + high.sum, i == 0 ? Integer(0) : low.odds * high.odds};
      });
      level = std::move(next);
    }
    return (level[0].sum + power(factor_, m_)) * power(factor_, m_ + e_);
  }

 private:
  // A run of consecutive terms. `sum` is their sum, leaving out the factors of R that lie beyond the run.
  // `odds` is the product of the factors of R within the run, and is not needed for the first run.
  struct Stretch {
    Integer sum;
    Integer odds;
  };

  // For a run of consecutive terms, the term after the run is p/q times its first term, and the run adds up
  // to t/q times its first term.
  struct Ratios {
    Integer p = 1;
    Integer q = 1;
    Integer t = 0;
  };

  [[nodiscard]] Ratios ratios(long first, long end, bool needs_p) const {
    Ratios low;
    if (end - first <= shortest_split) {
      for (long j = first; j < end; ++j) {
        low.t += low.p;
        low.p *= factor_ * (m_ - j);
        for (Integer* number : {&low.t, &low.q}) (*number *= j + 1) *= 2 * (j + e_) + 1;
      }
      return low;
    }
    low = ratios(first, (first + end) / 2, true);
    const Ratios high = ratios((first + end) / 2, end, needs_p);
    low.t *= high.q;
    low.t += low.p * high.t;
    low.q *= high.q;
    if (needs_p) low.p *= high.p;
    return low;
  }

  static Integer product(long first, long end) {
    if (end - first > shortest_split)
      return product(first, (first + end) / 2) * product((first + end) / 2, end);
    Integer result = 1;
    for (long i = first; i < end; ++i) result *= i;
    return result;
  }

  [[nodiscard]] Stretch block(long first, long end) const {
    const Ratios all = ratios(first, end, false);
    const Integer divisor = product(first + 1, end + 1);
    Stretch stretch{all.t * binomial(m_, first) * power(factor_, first), all.q};
    for (Integer* number : {&stretch.sum, &stretch.odds}) {
      mpz_divexact(number->get_mpz_t(), number->get_mpz_t(), divisor.get_mpz_t());
    }
    return stretch;
  }

  long m_;
  long e_;
  int factor_;
  const Run& run_;
};

// A factor of 1 gives Q(n), and a factor of 2 gives D(n).
Integer involutions(long n, int factor, const Run& run) {
  return Involutions(n, factor, run).sum();
}

Integer count_rooks(const GridProblem& problem, long k, const Run& run) {
  run.poll();
  const long m = problem.board.rows;
  const long n = problem.board.columns;
  const Group& symmetry = problem.symmetry;
  if (k <= 1) return k == 0 ? 1 : squares_fixed_by(problem.board, symmetry);
  if (symmetry.is_trivial()) return binomial(m, k) * binomial(n, k) * factorial(k);
  if (symmetry.has(plane::mirror()) || symmetry.has(plane::flip())) return 0;
  if (!symmetry.has(plane::half_turn())) return binomial(n, k) * involutions(k, 1, run);

  const long j = k / 2;
  if (k % 2 == 1 && (m % 2 == 0 || n % 2 == 0)) return 0;
  const Integer lines = binomial(n / 2, j);
  if (symmetry.has(plane::diagonal())) return lines * involutions(j, 2, run);
  if (symmetry.has(plane::quarter_turn()))
    return j % 2 == 1 ? Integer(0) : lines * factorial(j) / factorial(j / 2);
  return lines * binomial(m / 2, j) * factorial(j) << j;
}

// A placement of several groups of rooks is a placement of one group, with a colour for each rook. This is
// the number of ways to colour them.
Integer colourings(const std::vector<long>& sizes) {
  Integer ways = 1;
  Integer placed = 0;
  for (const long size : sizes) ways *= binomial(placed += size, size);
  return ways;
}

}  // namespace

std::optional<Plan> plan_rooks(const GridPlanning& planning) {
  const GridProblem& problem = planning.problem;
  const Board& board = problem.board;
  if (!board.is_bare() || !problem.attacks.is_peace() ||
      !std::ranges::all_of(problem.pieces, &Piece::is_rook) ||
      !(problem.has_one_group() || problem.symmetry.is_trivial())) {
    return std::nullopt;
  }
  const long largest = std::min(board.rows, board.columns);
  const bool one_term = problem.size_mode == SizeMode::exactly;
  const auto k = static_cast<double>(
      one_term && problem.total_size() > largest ? 0 : std::min(largest, problem.total_size()));
  const double bits = k * std::log2(board.area().get_d() / (k + 1) + 2);
  return plan_arithmetic({(one_term ? 1 : k / 8 + 1) * big_number_seconds(bits),
                          bits * (problem.size_mode == SizeMode::up_to ? k / 8 : 1)},
                         [problem, largest](Run& run) {
                           return counts_by_size(problem, largest, [&](long size) -> Integer {
                             return count_rooks(problem, size, run) * colourings(problem.sizes);
                           });
                         });
}

}  // namespace truce
