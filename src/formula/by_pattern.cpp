// Formulas for a fixed number of pieces, by interpolation. A theorem (count/grid/pattern.hpp) says that from
// some side on the count is a quasi-polynomial, which is one polynomial for each residue of the side modulo a
// period. It also gives the degree and the period, and those three numbers are called the pattern. Exact
// counts on enough boards then fix the coefficients. The result is tested on two further counts, or one for a
// formula in m and n, as a guard against a fault in the theorem or in the counting.

#include "count/grid/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "formula/family.hpp"
#include "formula/quasi.hpp"
#include "geometry/polytope.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

// Counting up to symmetry adds up counts with and without symmetries, so it needs a pattern for both.
std::optional<Pattern> pattern_for(const Query& query, GrowingSides growth) {
  GridProblem problem(query.with_symmetry({}));
  problem.symmetry = query.up_to_symmetry ? Group({plane::half_turn()}) : query.problem.symmetry;
  std::optional<Pattern> pattern = pattern_of(problem, growth, true);
  if (!pattern || !query.up_to_symmetry) return pattern;
  const std::optional<Pattern> plain = pattern_of(GridProblem(query.with_symmetry({})), growth, true);
  if (!plain) return std::nullopt;
  return Pattern{std::max(pattern->degree, plain->degree), std::lcm(pattern->period, plain->period),
                 std::max(pattern->least_side, plain->least_side),
                 "Burnside's lemma and " + pattern->argument};
}

std::string shape_of(int degree, int period) {
  return fmt::format(
      "{} of degree at most {}",
      period == 1 ? "a polynomial" : fmt::format("a quasi-polynomial of period {} and", period), degree);
}

std::string sentence(std::string clause, const std::string& conclusion) {
  clause[0] = static_cast<char>(std::toupper(clause[0]));
  return clause + "; so " + conclusion + ".";
}

[[noreturn]] void contradiction() {
  throw InternalError("a count contradicts the pattern that was proved for it");
}

Formula by_counts(Family& family, const Axis& axis, const std::string& argument, Run& run) {
  const long end = axis.end() + spare_terms;
  family.expect_counts_up_to(end - 1, end - 1, static_cast<double>(end), run);
  Formula formula = formula_along(
      axis, family, [&](long n) { return family.count(n, n, run); }, run);
  formula.argument =
      sentence(argument, fmt::format("from n = {} the count is {}, which {} exact counts fix", axis.from,
                                     shape_of(axis.degree, axis.period), axis.end() - axis.from));
  return formula;
}

Formula in_n(Family& family, const Pattern& pattern, GrowingSides growth, Run& run) {
  const SideFormula& rows = family.rows;
  const SideFormula& columns = family.columns;
  Axis axis{
      std::max({rows.reaching(pattern.least_side), columns.reaching(pattern.least_side), family.first()}),
      pattern.period / static_cast<int>(std::gcd<long>(pattern.period, std::gcd(rows.slope, columns.slope))),
      pattern.degree * (growth == GrowingSides::both ? 2 : 1)};
  // A board that is square for one n has more symmetries there.
  if (family.typical().up_to_symmetry && rows.slope != columns.slope) {
    const long square_at = (columns.offset - rows.offset) / (rows.slope - columns.slope);
    axis.from = std::max(axis.from, square_at + 1);
  }
  return by_counts(family, axis, pattern.argument, run);
}

// Up to symmetry, square boards follow another formula, and are left out.
Formula in_m_and_n(Family& family, const Pattern& pattern, Run& run) {
  const long from = std::max({family.rows.reaching(pattern.least_side),
                              family.columns.reaching(pattern.least_side), family.first()});
  const bool skips_squares = family.typical().up_to_symmetry;
  const auto is_skipped = [&](long m, long n) {
    return skips_squares && family.rows.at(m, n) == family.columns.at(m, n);
  };
  const SideFormula& m_side = family.rows.variable == 'm' ? family.rows : family.columns;
  const SideFormula& n_side = family.rows.variable == 'm' ? family.columns : family.rows;
  const Axis n_axis{from, pattern.period, pattern.degree};
  const Axis m_axis{skips_squares ? std::max(from, m_side.reaching(n_side.at(0, n_axis.end()) + 1)) : from,
                    pattern.period, pattern.degree};
  family.expect_counts_up_to(m_axis.end(), n_axis.end(), static_cast<double>(m_axis.end() * n_axis.end()),
                             run);
  const Integer spare = family.count(m_axis.end(), n_axis.end(), run);
  const QuasiPolynomial closed(m_axis, n_axis, [&](long m, long n) { return family.count(m, n, run); });
  if (closed.at(m_axis.end(), n_axis.end()) != spare) contradiction();

  // Tests the formula on all the boards that have one variable equal to `line` and the other no smaller. The
  // count there still follows the pattern in the other variable, so finitely many boards decide it.
  const auto holds_along = [&](long line) {
    const auto holds = [&](long m, long n) {
      return is_skipped(m, n) || closed.at(m, n) == family.count(m, n, run);
    };
    const long end = n_axis.end() + (skips_squares ? n_axis.end() - from : 0);
    for (long other = line; other < end; ++other) {
      if (!holds(line, other) || !holds(other, line)) return false;
    }
    return true;
  };
  Formula formula;
  formula.in_m_and_n = true;
  formula.expression = closed.math();
  formula.period = closed.least_period();
  formula.valid_from = from;
  while (formula.valid_from > family.first() && holds_along(formula.valid_from - 1)) --formula.valid_from;
  formula.argument = sentence(
      pattern.argument,
      fmt::format("from m, n = {} the count{} is {} in each, which exact counts on a grid of sizes fix", from,
                  skips_squares ? " on boards that are not square" : "",
                  shape_of(pattern.degree, pattern.period)));
  formula.excludes_squares = skips_squares;
  return formula;
}

}  // namespace

Formula formula_along(const Axis& axis, const Family& family, const std::function<Integer(long)>& count,
                      Run& run) {
  std::vector<Integer> terms(axis.end() + spare_terms);
  for (long n = std::ssize(terms) - 1; n >= 0; --n) terms[n] = count(n);
  const std::vector<Integer> denominator = cyclic_denominator(axis.period, axis.degree + 1);
  const RationalSeries series{convolve(terms, denominator, std::ssize(terms) - 1), denominator};
  if (std::ssize(series.numerator) > axis.end()) contradiction();
  Formula formula = formula_of_series(series.in_lowest_terms(), family.first(), run);
  formula.proved = true;
  formula.spare_terms = spare_terms;
  return formula;
}

// As on a rectangle (count/grid/pattern.cpp), the count is a sum of products over rigid clusters. The places
// for a cluster are the cells of the board with each facet moved in. Let r be the farthest that a move goes
// across any facet. A cluster of k spans at most k - 1 moves, so no edge of a triangle, hexagon, diamond or
// box is shortened by more than (k - 1) r. While they all remain, each vertex moves by whole cells as the
// board grows, and the number of places is a polynomial. Along a seam, k moves must not go round; the cluster
// then never meets a twist.
std::optional<Formula> formula_by_clusters(Family& family, Run& run) {
  const Problem problem = family.typical().problem;
  const Board& board = problem.board;
  const std::optional<Polytope> polytope = board.polytope();
  if (!polytope || !family.is_plain_count() || problem.total_size() > 100 ||
      (!board.is_lattice() && family.sides[1].slope == 0) ||
      !std::ranges::all_of(problem.pieces, &Piece::is_short_range))
    return std::nullopt;
  long reach = 0;
  for (const Piece& piece : problem.pieces) {
    for (const Move& move : piece.moves()) {
      const Coordinates change = board.changes_in(move);
      for (const Polytope::Facet& facet : polytope->facets)
        reach = std::max(reach, move.range * std::abs(std::inner_product(change.begin(), change.end(),
                                                                         facet.normal.begin(), 0L)));
    }
  }
  const long k = problem.total_size();
  Axis axis{family.first()};
  for (const SideFormula& side : family.sides) {
    axis.from =
        std::max(axis.from, side.reaching(1 + reach * std::max(0L, board.wrap == Wrap::none ? k - 1 : k)));
    axis.degree += side.slope > 0 ? static_cast<int>(k) : 0;
  }
  return by_counts(family, axis, clusters_argument(k), run);
}

std::optional<Formula> formula_by_pattern(Family& family, Run& run) {
  if (!family.is_uniform()) return std::nullopt;
  const GrowingSides growth = family.rows.slope == 0          ? GrowingSides::columns
                              : family.columns.slope == 0     ? GrowingSides::rows
                              : family.rows == family.columns ? GrowingSides::square
                                                              : GrowingSides::both;
  const std::optional<Pattern> pattern = pattern_for(family.typical(), growth);
  if (!pattern) return std::nullopt;
  Formula formula =
      family.in_m_and_n() ? in_m_and_n(family, *pattern, run) : in_n(family, *pattern, growth, run);
  formula.proved = true;
  formula.spare_terms = family.in_m_and_n() ? 1 : spare_terms;
  return formula;
}

}  // namespace truce
