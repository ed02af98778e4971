// Peaceable armies of mixed pieces, as a Problem: each kind in each army is a group, and the rule is Apart.
#pragma once

#include "model/objective_spec.hpp"
#include "model/problem.hpp"

namespace truce {

struct MixedArmies {
  Problem problem;
  std::vector<int> open_groups;  ///< the groups whose common size is to be maximised

  [[nodiscard]] const std::vector<int>& army_of() const { return std::get<Apart>(problem.rules[0]).army_of; }
  [[nodiscard]] int armies() const { return army_of().back() + 1; }

  /// The same, with this size for the open groups.
  [[nodiscard]] MixedArmies with_size(long size) const;

  /// Joins the groups of each army, in order. `by_group` undoes that, for the problem's sizes.
  [[nodiscard]] Placement by_army(const Placement& groups) const;
  [[nodiscard]] Placement by_group(const Placement& armies) const;

  /// Whether the placement, by groups, is the least of its class. A class holds the images of a placement
  /// under the board's symmetries, and armies of the same composition are not told apart.
  [[nodiscard]] bool is_first_of_its_class(const Placement& groups, const Group& all) const;
};

}  // namespace truce
