// Formulas in conjunctive normal form. A literal is a variable from 1, or its negative.
#pragma once

#include <ostream>
#include <span>
#include <vector>

namespace truce::sat {

using Literals = std::vector<int>;

class Cnf {
 public:
  int fresh() { return ++variables_; }
  Literals fresh(std::size_t count);
  void add(const Literals& clause);

  void at_most_one(const Literals& literals);

  /// A totalizer: output i is true exactly when more than i of the literals are, for i below `cap`.
  /// Literals that are near in the list are counted together first.
  Literals count(std::span<const int> literals, std::size_t cap);
  void at_most(const Literals& literals, std::size_t most);
  void exactly(const Literals& literals, std::size_t number);

  /// As rows of bits with the first most significant, a <= b.
  void lexicographic(const Literals& a, const Literals& b);

  [[nodiscard]] int variables() const { return variables_; }
  /// Every clause, each ended by 0.
  [[nodiscard]] const Literals& stream() const { return stream_; }
  void write_dimacs(std::ostream& out) const;

 private:
  int variables_ = 0;
  std::size_t clauses_ = 0;
  Literals stream_;
};

}  // namespace truce::sat
