// Abstract interpretation of a --holes-where test as abs(column - row) grows, to prove that the free squares
// form a band.
//
// Put the square in column t and row t + d, for a d of one sign. Every value is tracked as a multiple of t,
// plus a function of d that is linear once d is large. A comparison, for instance, is constant past the point
// where its two sides cross. A value of any other form ends the attempt.

#include "base/expression.hpp"

namespace truce {

class Expression::FarValues {
 public:
  FarValues(const Expression& expression, const Variables& variables, int side)
      : expression_(expression), variables_(variables), side_(side) {}

  std::optional<Integer> distance_to_truth() && {
    std::vector<Line> stack;
    for (const Instruction& instruction : expression_.program_) {
      const int operands = instruction.operation <= Operation::variable ? 0
                           : instruction.operation < Operation::add     ? 1
                                                                        : 2;
      const std::optional<Line> line = operands == 0 ? leaf(instruction)
                                       : operands == 1
                                           ? unary(instruction.operation, stack.back())
                                           : binary(instruction.operation, stack.end()[-2], stack.back());
      if (!line) return std::nullopt;
      stack.resize(stack.size() - operands);
      stack.push_back(*line);
    }
    if (stack.back().drift != 0 || far_sign(stack.back()) == 0) return std::nullopt;
    return distance_;
  }

 private:
  struct Line {
    Rational constant;
    Rational slope{};       // times the size of d
    Rational drift{};       // times t
    bool is_fixed = false;  // it is the same on every square, and not only far away

    [[nodiscard]] Line times(const Rational& factor) const {
      return {constant * factor, slope * factor, drift * factor, is_fixed};
    }
    [[nodiscard]] Line plus(const Line& other) const {
      return {constant + other.constant, slope + other.slope, drift + other.drift,
              is_fixed && other.is_fixed};
    }
  };

  // The sign that the line keeps from some distance on. `distance_` is raised to at least that distance.
  int far_sign(const Line& line) {
    if (line.slope == 0) return sgn(line.constant);
    distance_ = std::max(distance_, round_down(-line.constant / line.slope));
    return sgn(line.slope);
  }

  [[nodiscard]] std::optional<Line> leaf(const Instruction& instruction) const {
    if (instruction.operation == Operation::number) return Line{instruction.number, 0, 0, true};
    if (instruction.variable == row || instruction.variable == column)
      return Line{0, instruction.variable == row ? side_ : 0, 1};
    if (!variables_.contains(instruction.variable)) return std::nullopt;
    return Line{variables_.at(instruction.variable), 0, 0, true};
  }

  std::optional<Line> unary(Operation operation, const Line& a) {
    if (operation == Operation::negate) return a.times(-1);
    if (a.drift != 0) return std::nullopt;
    if (a.slope == 0) return Line{expression_.unary(operation, a.constant), 0, 0, a.is_fixed};
    if (operation == Operation::abs) return a.times(far_sign(a));
    if (operation == Operation::is_zero) return Line{far_sign(a) == 0 ? 1 : 0};
    return std::nullopt;
  }

  std::optional<Line> binary(Operation operation, const Line& a, const Line& b) {
    const Line difference = a.plus(b.times(-1));
    if (operation == Operation::add) return a.plus(b);
    if (operation == Operation::subtract) return difference;
    if (a.drift == 0 && b.drift == 0 && a.slope == 0 && b.slope == 0)
      return Line{expression_.binary(operation, a.constant, b.constant), 0, 0, a.is_fixed && b.is_fixed};
    if (operation == Operation::multiply && (a.is_fixed || b.is_fixed))
      return a.is_fixed ? b.times(a.constant) : a.times(b.constant);
    if (difference.drift != 0) return std::nullopt;
    if (operation == Operation::less) return Line{far_sign(difference) < 0 ? 1 : 0};
    if (operation == Operation::greater) return Line{far_sign(difference) > 0 ? 1 : 0};
    return std::nullopt;
  }

  const Expression& expression_;
  const Variables& variables_;
  int side_;
  Integer distance_ = 0;
};

std::optional<Integer> Expression::band_width(const Variables& variables) const {
  const std::optional<Integer> below = FarValues(*this, variables, 1).distance_to_truth();
  const std::optional<Integer> above = FarValues(*this, variables, -1).distance_to_truth();
  return below && above ? std::optional(std::max(*below, *above)) : std::nullopt;
}

}  // namespace truce
