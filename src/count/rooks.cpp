// Peaceful rooks on a bare board, with any symmetry, in closed form. Wrapping changes nothing.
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

#include <array>
#include <cmath>

#include "count/binomial.hpp"
#include "count/method.hpp"
#include "run/threads.hpp"

namespace truce {
namespace {

using Matrix = std::array<Integer, 4>;  // 2 by 2, row by row

// The product, by binary splitting, of the matrices that take (a(i-1), a(i-2)) to (a(i), a(i-1)) for i
// in [first, end), where a(i) = factor * (a(i-1) + (i-1) a(i-2)).
Matrix steps(std::int64_t first, std::int64_t end, int factor, const Run& run) {
  if (end - first <= 32) {
    Matrix m{1, 0, 0, 1};
    for (std::int64_t i = first; i < end; ++i) {
      for (const int column : {0, 1}) {
        m[2 + column] *= i - 1;
        m[2 + column] += m[column];
        if (factor != 1) m[2 + column] *= factor;
        m[column].swap(m[2 + column]);
      }
    }
    return m;
  }
  run.poll();
  const std::int64_t middle = (first + end) / 2;
  const Matrix a = steps(middle, end, factor, run);
  const Matrix b = steps(first, middle, factor, run);
  return {a[0] * b[0] + a[1] * b[2], a[0] * b[1] + a[1] * b[3], a[2] * b[0] + a[3] * b[2],
          a[2] * b[1] + a[3] * b[3]};
}

// a(n), from a(0) = 1. The first step multiplies a(-1) by 0, so each half needs only a column or a row.
Integer pivot_recurrence(std::int64_t n, int factor, const Run& run) {
  const std::array<std::int64_t, 5> cuts{1, 1 + n / 4, 1 + n / 2, 1 + n / 2 + n / 4, 1 + n};
  std::array<std::array<Integer, 2>, 2> halves;
  const auto half = [&](std::size_t i, int) {
    const Matrix b = steps(cuts[2 * i], cuts[2 * i + 1], factor, run);
    const Matrix a = steps(cuts[2 * i + 1], cuts[2 * i + 2], factor, run);
    halves[i][0] = a[0] * b[0] + a[1] * b[2];
    halves[i][1] = i == 0 ? a[2] * b[0] + a[3] * b[2] : a[0] * b[1] + a[1] * b[3];
  };
  in_parallel(run, 2, half);
  return halves[1][0] * halves[0][0] + halves[1][1] * halves[0][1];
}

Integer count(const Problem& problem, std::int64_t k, const Run& run) {
  run.poll();
  const std::int64_t m = problem.board.rows;
  const std::int64_t n = problem.board.columns;
  const SymmetryGroup symmetry = problem.symmetry;
  if (k <= 1) return k == 0 ? 1 : squares_fixed_by(problem.board, symmetry);
  if (symmetry.is_trivial()) return binomial(m, k) * binomial(n, k) * factorial(k);
  if (symmetry.has(Symmetry::mirror) || symmetry.has(Symmetry::flip)) return 0;
  if (!symmetry.has(Symmetry::half_turn)) return binomial(n, k) * pivot_recurrence(k, 1, run);

  const std::int64_t j = k / 2;
  if (k % 2 == 1 && (m % 2 == 0 || n % 2 == 0)) return 0;
  const Integer lines = binomial(n / 2, j);
  if (symmetry.has(Symmetry::diagonal)) return lines * pivot_recurrence(j, 2, run);
  if (symmetry.has(Symmetry::quarter_turn))
    return j % 2 == 1 ? Integer(0) : lines * factorial(j) / factorial(j / 2);
  return lines * binomial(m / 2, j) * factorial(j) << j;
}

// Rooks of several groups are rooks of one, coloured.
Integer colourings(const std::vector<std::int64_t>& sizes) {
  Integer ways = 1;
  Integer placed = 0;
  for (const std::int64_t size : sizes) ways *= binomial(placed += size, size);
  return ways;
}

}  // namespace

std::optional<Plan> plan_rooks(Request& request) {
  const Problem& problem = request.problem;
  const Board& board = problem.board;
  if (!board.is_bare() || !problem.attacks.is_peace() ||
      !std::ranges::all_of(problem.pieces, &Piece::is_rook) ||
      !(problem.has_one_group() || problem.symmetry.is_trivial())) {
    return std::nullopt;
  }
  const std::int64_t largest = std::min(board.rows, board.columns);
  const bool one_term = problem.want == Want::exactly;
  const auto k = static_cast<double>(
      one_term && problem.total_size() > largest ? 0 : std::min(largest, problem.total_size()));
  const double bits = k * std::log2(board.area().get_d() / (k + 1) + 2);
  return Plan{{(one_term ? 1 : k / 8 + 1) * big_number_seconds(bits),
               bits * (problem.want == Want::up_to ? k / 8 : 1)},
              [problem, largest](Run& run) {
                return tally_by_size(problem, largest, [&](std::int64_t size) -> Integer {
                  return count(problem, size, run) * colourings(problem.sizes);
                });
              }};
}

}  // namespace truce
