// Restrictions of a minimisation: smaller ones in which some sites are fixed, and others are tied together.
// Components, windows and symmetric placements are all made this way.
#pragma once

#include "pb/formula.hpp"

namespace truce::pb {

struct Restriction {
  Minimisation problem;
  /// The sites of the whole for which each site stands.
  std::vector<std::vector<int>> classes;

  /// Gives those sites the values of a solution. Defined variables are left as they were.
  void apply(const Values& own, Values& whole) const;
  /// The completed values in which each site is as the first of its class.
  [[nodiscard]] Values values_from(const Values& whole) const;
};

/// Its work is in proportion to the constraints that a restriction keeps, and not to the whole formula.
class Restrictor {
 public:
  /// The problem must outlive this object.
  explicit Restrictor(const Minimisation& whole);

  /// Each class becomes one site, and the sites in none keep their completed `values`. The constraints and
  /// the charges that depend on no class are left out. The formula must have no `confirms`.
  Restriction restricted(std::vector<std::vector<int>> classes, const Values& values);

  /// The definitions, the required constraints and the implied ones, in one numbering.
  [[nodiscard]] const Constraint& constraint(int number) const;
  /// The numbers of those in which a variable occurs.
  [[nodiscard]] const std::vector<int>& uses(int variable) const { return uses_[variable]; }

  /// The sets of these sites that no chain of linear constraints joins. Each is sorted.
  [[nodiscard]] std::vector<std::vector<int>> components(const std::vector<int>& sites) const;

 private:
  [[nodiscard]] std::vector<int> constraints_on(std::vector<int>& variables);

  const Minimisation& whole_;
  int defined_;
  int stated_;  // this many constraints come before the implied ones
  std::vector<long> charges_;
  std::vector<std::vector<int>> uses_;
  // These are marked with the number of the call that last wrote them.
  long calls_ = 0;
  std::vector<long> constraint_marks_;
  std::vector<std::pair<long, Literal>> images_;
};

/// Each site as a class of its own.
std::vector<std::vector<int>> singletons(const std::vector<int>& sites);

}  // namespace truce::pb
