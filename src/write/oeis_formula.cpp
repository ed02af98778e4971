#include "write/oeis_formula.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/expression.hpp"
#include "model/statement.hpp"

namespace truce {

bool agrees(const Formula& formula, long first, const std::vector<Integer>& terms) {
  const auto at = [&](const Expression& expression, long i) { return expression.value({{'n', first + i}}); };
  if (formula.expression) {
    const Expression expression(formula.expression->text, "");
    for (long i = std::max<long>(0, formula.valid_from - first); i < std::ssize(terms); ++i) {
      if (at(expression, i) != terms[i]) return false;
    }
  }
  if (!formula.recurrence) return true;
  std::vector<Expression> coefficients;
  for (const Math& coefficient : formula.recurrence->coefficients)
    coefficients.emplace_back(coefficient.text, "");
  for (long i = std::max<long>(std::ssize(coefficients), formula.recurrence->valid_from - first);
       i < std::ssize(terms); ++i) {
    Rational sum;
    for (long lag = 0; const Expression& coefficient : coefficients)
      sum += at(coefficient, i) * terms[i - ++lag];
    if (sum != terms[i]) return false;
  }
  return true;
}

bool agrees(const Formula& formula, const std::map<long, std::map<long, Integer>>& rows) {
  const Expression expression(formula.expression->text, "");
  for (const auto& [m, row] : rows) {
    for (const auto& [n, term] : row) {
      const bool holds = std::min(m, n) >= formula.valid_from && (m != n || !formula.excludes_squares);
      if (holds && expression.value({{'m', m}, {'n', n}}) != term) return false;
    }
  }
  return true;
}

std::vector<std::string> formula_lines(const Formula& formula, long offset) {
  const auto from = [&](const char* variables, long first) {
    return first > (formula.in_m_and_n ? 0 : offset) ? fmt::format(" for {} >= {}", variables, first) : "";
  };
  std::vector<std::string> lines;
  if (formula.expression)
    lines.push_back(fmt::format("{} = {}{}{}.", formula.in_m_and_n ? "T(m,n)" : "a(n)",
                                notation_of(formula.expression->text).oeis(),
                                from(formula.in_m_and_n ? "m, n" : "n", formula.valid_from),
                                formula.excludes_squares ? ", if m != n" : ""));
  if (formula.recurrence)
    lines.push_back(
        fmt::format("a(n) = {}{}.", right_side_of(*formula.recurrence).oeis(),
                    from("n", std::max<long>(formula.recurrence->valid_from,
                                             offset + std::ssize(formula.recurrence->coefficients)))));
  if (const auto& function = formula.generating_function)
    lines.push_back("G.f.: " + function->display.text + ".");
  for (std::string& line : lines) line.insert(0, formula.proved ? "" : "Conjecture: ");
  if (const auto& growth = formula.growth)
    lines.push_back(growth->lower == growth->upper
                        ? fmt::format("Limit_{{n->oo}} a(n)/n^2 = {}.", growth->lower.get_str())
                        : fmt::format("{} <= lim inf a(n)/n^2 and lim sup a(n)/n^2 <= {}.",
                                      growth->lower.get_str(), growth->upper.get_str()));
  return lines;
}

bool has_terms_before(const GeneratingFunction& function, long offset) {
  const std::vector<Integer>& top = function.numerator;
  return std::ranges::find_if(top, [](const Integer& each) { return each != 0; }) - top.begin() <
         std::min(offset, std::ssize(top));
}

std::string signature_link(const Formula& formula) {
  if (!formula.proved || !formula.recurrence || !formula.generating_function) return "";
  std::vector<std::string> signature;
  for (const Math& coefficient : formula.recurrence->coefficients) signature.push_back(coefficient.text);
  return fmt::format(
      R"(<a href="/index/Rec#order_{:02}">Index entries for linear recurrences with constant coefficients</a>, signature ({}).)",
      signature.size(), fmt::join(signature, ","));
}

}  // namespace truce
