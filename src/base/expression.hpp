// Exact arithmetic expressions in n, m and c, as users type them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/integer.hpp"

namespace truce {

using Variables = std::map<char, long>;

class Expression {
 public:
  static constexpr std::size_t most_characters = 100'000;
  static constexpr int most_depth = 200;
  static constexpr std::size_t most_bits = std::size_t{1} << 25;

  /// A test is 1 if it is true and 0 if not. It may have comparisons, `and`, `or` and `not`, and the
  /// variables `row` and `column`, whose keys are below. The variable k is allowed only where it cannot be
  /// mistaken for the king of a FEN.
  enum class Syntax { number, number_with_k, test_of_a_square };
  static constexpr char row = 'R';
  static constexpr char column = 'C';

  /// Throws InputError. `place` says where the text stood, such as "-k", and starts every message.
  Expression(std::string_view text, std::string place, Syntax syntax = Syntax::number);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool uses(char variable) const;
  /// Whether it is written as a constant plus multiples of its variables. Nothing is simplified first, so the
  /// answer for n*n/n is no.
  [[nodiscard]] bool is_affine() const;

  [[nodiscard]] Rational value(const Variables& variables) const;
  [[nodiscard]] Integer whole_value(const Variables& variables) const;
  /// The value, which must be a whole number from `least` to `most`.
  [[nodiscard]] long value_in(const Variables& variables, long least, long most) const;

  /// About how large its variables must be before every part of it has had an effect, going by its constants.
  /// That is 60 for `row == 60`, and 600 for `row/10 == 60`. It is a guide, and proves nothing.
  [[nodiscard]] Integer scale() const;

  /// For a test of a square: a distance from the main diagonal beyond which the test is true everywhere.
  /// Returns nothing unless a simple analysis (expression_band.cpp) finds one, and shows that the test
  /// depends on row - column alone.
  [[nodiscard]] std::optional<Integer> band_width(const Variables& variables) const;

 private:
  enum class Operation {
    number,
    variable,
    negate,
    floor,
    ceil,
    abs,
    is_zero,
    factorial,  // the operations up to here take at most one operand, and the rest take two
    add,
    subtract,
    multiply,
    divide,
    power,
    mod,
    min,
    max,
    less,
    greater,
    binomial
  };
  struct Instruction {
    Operation operation;
    Integer number = 0;
    char variable = 0;
  };
  class Parser;
  class FarValues;

  [[nodiscard]] Rational unary(Operation operation, const Rational& a) const;
  [[nodiscard]] Rational binary(Operation operation, const Rational& a, const Rational& b) const;
  [[nodiscard]] Rational raise(const Rational& base, const Integer& exponent) const;
  [[nodiscard]] Integer whole(const Rational& value, std::string_view role) const;
  void limit_bits(const Integer& bits) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::string text_;
  std::string place_;
  std::vector<Instruction> program_;  // in postfix order
};

}  // namespace truce
