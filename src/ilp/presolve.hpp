// Presolve: reductions that shrink a minimisation without changing its least cost, and its split into
// components. What is left is called the kernel.
#pragma once

#include "pb/restriction.hpp"

namespace truce::ilp {

struct Kernel {
  /// Each site of a component is a site of the original. The smallest come first.
  std::vector<pb::Restriction> components{};
  /// The least cost of the original is this, plus those of the components.
  long fixed_cost = 0;
  bool is_possible = true;  ///< if not, the original has no solution

  /// The sites that were eliminated, in order, each with the literal or constant that it equals.
  std::vector<std::pair<int, pb::Literal>> eliminated{};

  /// Takes values for the sites of the components, and gives the eliminated sites theirs.
  void restore(pb::Values& values) const;
};

enum class Reductions {
  all,
  forced,  ///< only sites that a constraint forces are eliminated, so that every solution is kept
};

/// Only a linear formula with no definitions is reduced, but any may be split.
Kernel presolve(const pb::Minimisation& problem, Reductions reductions);

}  // namespace truce::ilp
