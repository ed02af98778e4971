#include "formula/typeset.hpp"

#include <algorithm>

#include "base/sort_by.hpp"

namespace truce {
namespace {

Notation scaled(const Rational& scale, std::vector<Notation> factors) {
  if (abs(scale.get_num()) != 1) factors.insert(factors.begin(), numeral_of(abs(scale.get_num())));
  const Notation size = quotient_of(product_of(std::move(factors)), numeral_of(scale.get_den()));
  return scale < 0 ? negated(size) : size;
}

// Writes the polynomial term by term, from the highest degree down. With `in_x` it writes x for n, and starts
// from the lowest degree.
Notation expanded(const Polynomial& polynomial, bool in_x = false) {
  std::vector<std::pair<Polynomial::Powers, Rational>> terms(polynomial.terms().begin(),
                                                             polynomial.terms().end());
  sort_by(terms, [](const auto& term) { return term.first.first + term.first.second; });
  if (!in_x) std::ranges::reverse(terms);
  std::vector<Notation> written;
  for (const auto& [powers, coefficient] : terms) {
    std::vector<Notation> variables;
    if (powers.first > 0) variables.push_back(raised({.name = "m"}, numeral_of(powers.first)));
    if (powers.second > 0) variables.push_back(raised({.name = in_x ? "x" : "n"}, numeral_of(powers.second)));
    written.push_back(scaled(coefficient, std::move(variables)));
  }
  return sum_of(std::move(written), Notation::Kind::sum);
}

// Writes the factors with the shortest first, and those of one length in the order of their text, so that n-1
// comes before n-2.
std::vector<Notation> written_factors(const Factors& factors, bool in_x) {
  std::map<std::pair<std::size_t, std::string>, Notation> by_text;
  for (const auto& [base, exponent] : factors.factors) {
    Notation written = expanded(base, in_x);
    const std::string text = written.text();
    by_text[{text.size(), text}] = raised(std::move(written), numeral_of(exponent));
  }
  std::vector<Notation> result;
  for (auto& [text, written] : by_text) result.push_back(std::move(written));
  return result;
}

}  // namespace

Notation math_of(const Polynomial& polynomial, const std::optional<Notation>& multiplier) {
  if (polynomial.is_zero()) return numeral_of(0);
  const auto times = [&](std::vector<Notation> factors) {
    if (multiplier) factors.insert(factors.begin(), *multiplier);
    return factors;
  };
  const Factors factors = factor(polynomial);
  Notation factored = scaled(factors.content, times(written_factors(factors, false)));
  if (polynomial.terms().size() == 1) return factored;
  const Integer denominator = denominator_of(polynomial);
  const Notation whole =
      scaled(fraction(1, denominator), times({expanded(polynomial * Rational(denominator))}));
  // A product of linear factors is the better form even when it is a little longer.
  const bool splits =
      std::ranges::all_of(factors.factors, [](const auto& part) { return part.first.terms().size() <= 2; });
  return factored.text().size() <= whole.text().size() + (splits ? 4 : 0) ? factored : whole;
}

Notation math_of(const RationalSeries& series) {
  constexpr std::size_t longest_factored = 200;
  const Polynomial denominator = Polynomial::with_coefficients(series.denominator);
  Factors factors =
      series.denominator.size() <= longest_factored ? factor(denominator) : Factors{1, {{denominator, 1}}};
  for (auto& [base, exponent] : factors.factors) base = base * base.at(0);  // each then starts with 1
  return quotient_of(expanded(Polynomial::with_coefficients(series.numerator), true),
                     product_of(written_factors(factors, true)));
}

}  // namespace truce
