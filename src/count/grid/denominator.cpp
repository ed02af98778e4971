// Requiring two of the k points to share a line is a linear equation in their 2k coordinates. The solutions
// of a set of these equations are called a flat. A vertex is a point of a flat at which enough coordinates
// are 0 or 1 to determine the rest. So this lists the flats, and tries every choice of those coordinates.

#include "count/grid/denominator.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "base/flint.hpp"

#include <flint/fmpz_mat.h>

#include "base/ticks.hpp"

namespace truce {
namespace {

constexpr Ticks ticks_per_flat = 4000;

using Equations = std::vector<std::vector<Integer>>;

// The reduced row echelon form, with the columns in the given order, scaled to least positive pivots.
Equations reduced(const Equations& equations, const std::vector<int>& columns) {
  flint::Owned<fmpz_mat_struct, fmpz_mat_clear> matrix(fmpz_mat_init, std::ssize(equations),
                                                       std::ssize(columns));
  for (slong row = 0; row < std::ssize(equations); ++row) {
    for (slong i = 0; i < std::ssize(columns); ++i) {
      fmpz_set_mpz(fmpz_mat_entry(matrix, row, i), equations[row][columns[i]].get_mpz_t());
    }
  }
  flint::Number pivot;
  flint::Number content;
  Equations result(fmpz_mat_rref(matrix, pivot, matrix));
  fmpz_mat_content(content, matrix);
  if (fmpz_sgn(pivot) < 0) fmpz_neg(content, content);
  fmpz_mat_scalar_divexact_fmpz(matrix, matrix, content);
  for (slong row = 0; row < std::ssize(result); ++row) {
    for (slong i = 0; i < std::ssize(columns); ++i)
      result[row].push_back(flint::to_integer(fmpz_mat_entry(matrix, row, i)));
  }
  return result;
}

std::set<Equations> flats_of(const Equations& hyperplanes, int dimension) {
  std::vector<int> columns(dimension);
  std::iota(columns.begin(), columns.end(), 0);
  std::set<Equations> flats{{}};
  for (const auto& hyperplane : hyperplanes) {
    for (Equations flat : std::set(flats)) {
      tick(ticks_per_flat);
      flat.push_back(hyperplane);
      flats.insert(reduced(flat, columns));
    }
  }
  flats.erase(Equations{});
  return flats;
}

// The denominator of the flat's vertices at which the coordinates outside `solved` are 0 or 1.
Integer denominator_of(const Equations& flat, unsigned solved, int dimension) {
  const auto rank = static_cast<int>(flat.size());
  std::vector<int> columns(dimension);
  std::iota(columns.begin(), columns.end(), 0);
  std::stable_partition(columns.begin(), columns.end(),
                        [&](int column) { return (solved >> column & 1) != 0; });
  const Equations rows = reduced(flat, columns);
  const Integer& pivot = rows[rank - 1][rank - 1];  // 0 if the other coordinates do not fix these
  Integer denominator = 1;
  for (unsigned ones = 0; pivot > 1 && ones < 1U << (dimension - rank); ++ones) {
    Integer common = pivot;
    const bool inside = std::ranges::all_of(rows, [&](const std::vector<Integer>& row) {
      Integer numerator;
      for (unsigned rest = ones; rest != 0; rest &= rest - 1) numerator -= row[rank + std::countr_zero(rest)];
      common = gcd(common, numerator);
      return numerator >= 0 && numerator <= pivot;
    });
    if (inside) denominator = lcm(denominator, Integer(pivot / common));
  }
  return denominator;
}

}  // namespace

Integer vertex_denominator(const std::vector<Move>& directions, int pieces) {
  const int dimension = 2 * pieces;
  Equations hyperplanes;
  for (int a = 0; a < dimension; a += 2) {
    for (int b = 0; b < a; b += 2) {
      for (const Move& direction : directions) {
        auto& normal = hyperplanes.emplace_back(dimension);
        normal[a] = direction.across;
        normal[a + 1] = -direction.down;
        normal[b] = -direction.across;
        normal[b + 1] = direction.down;
      }
    }
  }
  Integer denominator = 1;
  for (const Equations& flat : flats_of(hyperplanes, dimension)) {
    tick(ticks_per_flat);
    for (unsigned solved = 0; solved < 1U << dimension; ++solved) {
      if (std::cmp_equal(std::popcount(solved), flat.size()))
        denominator = lcm(denominator, denominator_of(flat, solved, dimension));
    }
  }
  return denominator;
}

}  // namespace truce
