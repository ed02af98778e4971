// Turns a rational generating function into a linear recurrence and, where it can, a closed form.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formula/family.hpp"
#include "formula/quasi.hpp"
#include "formula/typeset.hpp"
#include "run/threads.hpp"

namespace truce {
namespace {

constexpr double seconds_per_closed_form_step = 1e-6;  // to solve a recurrence, times the cube of its order

// If the denominator divides a power of 1 - x^period, the terms are eventually a quasi-polynomial
// (quasi.hpp). This finds its period and degree, and an n from which it holds.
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

// If the denominator is a product of factors (1 - r x)^e, then from some n on the terms are a sum, over those
// factors, of r^n times a polynomial of degree below e.
class SumOfPowers {
 public:
  static std::optional<SumOfPowers> of(const RationalSeries& series) {
    constexpr std::size_t longest = 40;
    if (series.denominator.size() > longest) return std::nullopt;
    SumOfPowers sum;
    for (const auto& [base, exponent] : factor(Polynomial::with_coefficients(series.denominator)).factors) {
      if (base.terms().rbegin()->first.second != 1) return std::nullopt;
      for (int power = 0; power < exponent; ++power)
        sum.terms_.push_back({Rational(1 - base.at(1) / base.at(0)).get_num(), power, 0});
    }
    std::ranges::stable_sort(sum.terms_, std::greater(), [](const Term& term) {
      return Integer(2 * abs(term.ratio) + (term.ratio > 0 ? 1 : 0));
    });
    sum.fit(series);
    return sum;
  }

  [[nodiscard]] Rational at(long n) const {
    Rational value;
    for (const Term& term : terms_) value += term.coefficient * term.at(n);
    return value;
  }

  [[nodiscard]] Notation math() const {
    std::vector<Notation> written;
    Polynomial multiple;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const Term& term = terms_[i];
      multiple.add({0, term.power}, term.coefficient);
      if (i + 1 < terms_.size() && terms_[i + 1].ratio == term.ratio) continue;
      const Notation power = raised(numeral_of(term.ratio), {.name = "n"});
      written.push_back(
          math_of(std::exchange(multiple, {}), term.ratio == 1 ? std::nullopt : std::optional(power)));
    }
    return sum_of(written);
  }

 private:
  struct Term {
    Integer ratio;
    int power;
    Rational coefficient;

    [[nodiscard]] Integer at(long n) const { return truce::power(n, power) * truce::power(ratio, n); }
  };

  void fit(const RationalSeries& series) {
    const std::vector<Integer> values = series.first_terms(series.order() + std::ssize(terms_));
    std::vector<std::vector<Rational>> rows;
    std::vector<Polynomial> right;
    for (long n = series.order(); n < std::ssize(values); ++n) {
      rows.emplace_back();
      for (const Term& term : terms_) rows.back().emplace_back(term.at(n));
      right.emplace_back(Rational(values[n]));
    }
    right = solve_linear(std::move(rows), std::move(right));
    for (std::size_t i = 0; i < terms_.size(); ++i) terms_[i].coefficient = right[i].at(0);
  }

  std::vector<Term> terms_;
};

Formula other_forms(const RationalSeries& series, long first) {
  Formula formula;
  formula.generating_function = {series.numerator, series.denominator, math_of(series)};
  if (series.numerator.empty()) formula.generating_function->numerator = {0};
  formula.recurrence = {{}, std::max(series.order(), first + std::ssize(series.denominator) - 1)};
  for (std::size_t i = 1; i < series.denominator.size(); ++i) {
    formula.recurrence->coefficients.push_back(math_of(Rational(-series.denominator[i])));
  }
  formula.valid_from = formula.recurrence->valid_from;
  const auto extend_down = [&](const std::function<Rational(long)>& closed) {
    const std::vector<Integer> terms = series.first_terms(series.order());
    formula.valid_from = std::max(series.order(), first);
    while (formula.valid_from > first && closed(formula.valid_from - 1) == terms[formula.valid_from - 1])
      --formula.valid_from;
  };
  if (const std::optional<Axis> axis = quasi_polynomial_axis(series)) {
    const std::vector<Integer> terms = series.first_terms(axis->end());
    const QuasiPolynomial closed({}, *axis, [&](long, long n) { return terms[n]; });
    extend_down([&](long n) { return closed.at(0, n); });
    formula.expression = closed.math();
    formula.period = closed.least_period();
  } else if (const std::optional<SumOfPowers> powers = SumOfPowers::of(series)) {
    extend_down([&](long n) { return powers->at(n); });
    formula.expression = powers->math();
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

Formula formula_of_series(const RationalSeries& series, long first, Run& run) {
  const double seconds = seconds_per_closed_form_step * std::pow(static_cast<double>(series.order()), 3);
  return run_abandonably(run, seconds, [series, first](Run&) { return other_forms(series, first); });
}

}  // namespace truce
