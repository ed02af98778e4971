#include "model/statement.hpp"

#include <fmt/format.h>

namespace truce {
namespace {

Math right_side_of(const Recurrence& recurrence) {
  Math sum;
  for (std::size_t i = 0; i < recurrence.coefficients.size(); ++i) {
    Math coefficient = recurrence.coefficients[i];
    if (coefficient.text == "0") continue;
    const bool is_sum =
        coefficient.text.find_first_of("+-", 1) != std::string::npos && !coefficient.text.ends_with(')');
    const std::size_t minus = !is_sum && coefficient.text.starts_with('-') ? 1 : 0;
    const std::string sign = sum.text.empty() ? std::string(minus, '-') : minus == 1 ? " - " : " + ";
    const auto term = [&](const std::string& written, const char* times) {
      const std::string factor = is_sum ? "(" + written + ")" : written.substr(minus);
      return fmt::format("{}{}a(n-{})", sign, factor == "1" ? "" : factor + times, i + 1);
    };
    sum.text += term(coefficient.text, "*");
    sum.latex += term(coefficient.latex, "\\,");
  }
  return sum.text.empty() ? Math{"0", "0"} : sum;
}

// In full as a decimal, if it is one of over two digits.
std::string exact_text(const Rational& share) {
  constexpr int most_digits = 20;
  Rational scaled = share;
  std::size_t digits = 0;
  for (; scaled.get_den() != 1 && digits < most_digits; ++digits) scaled *= 10;
  if (scaled.get_den() != 1 || share.get_den() <= 100) return share.get_str();
  return fmt::format("0.{:0>{}}", scaled.get_str(), digits);
}

std::string sentence_on(const Growth& growth) {
  if (growth.lower == growth.upper) return fmt::format("a(n)/n^2 tends to {}", exact_text(growth.lower));
  return fmt::format("every limit point of a(n)/n^2 is from {} to {}", exact_text(growth.lower),
                     exact_text(growth.upper));
}

}  // namespace

std::vector<Derivation::Block> statement_of(const Formula& formula) {
  std::vector<Derivation::Block> blocks;
  const auto say = [&](const std::string& text) { blocks.emplace_back(Derivation::Paragraph{text}); };
  const std::string status = formula.proved ? "proved" : "conjectured";
  if (formula.expression) {
    blocks.emplace_back(Derivation::Equation{formula.in_m_and_n ? "a(m,n)" : "a(n)", *formula.expression});
    say(fmt::format("This is {} for {} >= {}{}{}.", status, formula.in_m_and_n ? "m, n" : "n",
                    formula.valid_from, formula.excludes_squares ? ", on boards that are not square" : "",
                    formula.period > 1 ? fmt::format(", with period {}", formula.period) : ""));
  } else {
    say(fmt::format("truce has no closed form for this {}.", formula.growth ? "size" : "count"));
  }
  if (formula.growth) say(fmt::format("It is proved that {}.", sentence_on(*formula.growth)));
  std::string values;
  for (const Integer& value : formula.first_values) values += (values.empty() ? "" : ", ") + value.get_str();
  if (!values.empty()) say(fmt::format("First values, from n = 0: {}.", values));
  if (formula.recurrence) {
    say(fmt::format("Recurrence, {} for n >= {}:", status, formula.recurrence->valid_from));
    blocks.emplace_back(Derivation::Equation{"a(n)", right_side_of(*formula.recurrence)});
  }
  if (formula.generating_function) {
    say("Generating function, summed over n >= 0:");
    blocks.emplace_back(Derivation::Equation{"A(x)", formula.generating_function->display});
  }
  say((formula.proved ? "Proof: " : "Evidence: ") + formula.argument);
  return blocks;
}

}  // namespace truce
