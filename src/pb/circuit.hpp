// A circuit of threshold gates, which become the defined variables of a formula (as in the Tseitin encoding).
// Equal gates share one variable and constants are folded away, so a rule may be written for the general case
// and still be short in a simple one.
#pragma once

#include <unordered_map>

#include "pb/formula.hpp"

namespace truce::pb {

struct ConstraintHash {
  std::size_t operator()(const Constraint& constraint) const;
};

class Circuit {
 public:
  explicit Circuit(int sites) : sites_(sites) {}

  /// A literal that is true exactly when the constraint holds.
  Literal define(const Constraint& constraint);
  Literal any(const std::vector<Literal>& literals);
  Literal all(std::vector<Literal> literals);

  /// Adds to the formula the definitions on which it or the `others` depend, and renumbers the literals of
  /// both to match.
  void finish(PbFormula& formula, std::vector<Term>& others) &&;

  /// The terms that have been handled so far, as a measure of the work.
  [[nodiscard]] std::size_t length() const { return length_; }

 private:
  int sites_;
  std::size_t length_ = 0;
  std::vector<const Constraint*> definitions_;
  std::unordered_map<Constraint, Literal, ConstraintHash> known_;
};

/// The literals, each with a weight of 1.
std::vector<Term> terms_of(const std::vector<Literal>& literals);

}  // namespace truce::pb
