// From a rational generating function to the other forms of a formula.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formula/family.hpp"
#include "formula/notation.hpp"
#include "formula/quasi.hpp"
#include "run/threads.hpp"

namespace truce {
namespace {

// A sequence ends as a quasi-polynomial when its denominator divides a power of 1 - x^period.
std::optional<Axis> quasi_polynomial_axis(const RationalSeries& series) {
  constexpr int longest_period = 420;
  if (abs(series.denominator.back()) != 1 || series.denominator.size() > 1000) return std::nullopt;
  std::vector<Integer> rest = series.denominator;
  Axis axis{series.order(), 1, 0};
  for (int period = 1; period <= longest_period && rest.size() > 1; ++period) {
    for (int times = 0;; ++times) {
      std::vector<Integer> smaller =
          RationalSeries{cyclic_denominator(period, 1), rest}.in_lowest_terms().denominator;
      if (smaller.size() == rest.size()) break;
      rest = std::move(smaller);
      axis = {axis.from, std::lcm(axis.period, period), std::max(axis.degree, times)};
    }
  }
  return rest.size() == 1 && axis.period <= longest_period ? std::optional(axis) : std::nullopt;
}

Formula other_forms(const RationalSeries& series, std::int64_t first) {
  Formula formula;
  formula.generating_function = {series.numerator, series.denominator, math_of(series)};
  if (series.numerator.empty()) formula.generating_function->numerator = {0};
  formula.recurrence = {{}, std::max(series.order(), first + std::ssize(series.denominator) - 1)};
  for (std::size_t i = 1; i < series.denominator.size(); ++i) {
    formula.recurrence->coefficients.push_back(math_of(Rational(-series.denominator[i])));
  }
  formula.valid_from = formula.recurrence->valid_from;
  if (const std::optional<Axis> axis = quasi_polynomial_axis(series)) {
    const std::vector<Integer> terms = series.first_terms(axis->end());
    const QuasiPolynomial closed({}, *axis, [&](std::int64_t, std::int64_t n) { return terms[n]; });
    formula.valid_from = std::max(axis->from, first);
    while (formula.valid_from > first &&
           closed.at(0, formula.valid_from - 1) == terms[formula.valid_from - 1])
      --formula.valid_from;
    formula.expression = closed.math();
    formula.period = closed.least_period();
  }
  formula.first_values = series.first_terms(formula.valid_from);
  return formula;
}

}  // namespace

std::vector<Integer> cyclic_denominator(int period, int times) {
  std::vector<Integer> coefficients(period * times + 1);
  for (int i = 0; i <= times; ++i)
    coefficients[static_cast<std::size_t>(i) * period] = (i % 2 == 0 ? 1 : -1) * binomial(times, i);
  return coefficients;
}

Formula formula_of_series(const RationalSeries& series, std::int64_t first, Run& run) {
  const double seconds = 1e-6 * std::pow(static_cast<double>(series.order()), 3);
  return run_abandonably(run, seconds, [series, first](Run&) { return other_forms(series, first); });
}

}  // namespace truce
