// Lagrangian relaxation: a lower bound on the cost, from a multiplier (a dual) for each constraint.
//
// Give each constraint a dual of 0 or more. A literal's reduced cost is its charge less, for every constraint
// that it is in, the dual times its weight. A solution's true weights reach every degree, so
//   cost >= the sum of dual * degree + the sum of the reduced costs of its true literals.
// A variable that is still open is given the lesser of its two. That holds for any duals, and is worked out
// in integers. So duals may be sought in floating point, where an error can only make the bound weaker
// (Neumaier and Shcherbina, 2004).
#pragma once

#include <algorithm>
#include <vector>

#include "pb/formula.hpp"

namespace truce::pb {

template <class Amount>
struct Lagrangian {
  std::vector<Amount> reduced_costs;  ///< of each literal; at first, its charge
  Amount bound = 0;                   ///< to which the caller adds a reduced cost for each variable

  void relax(const std::vector<Term>& terms, long degree, Amount dual) {
    bound += dual * degree;
    for (const auto& [literal, weight] : terms) reduced_costs[literal] -= dual * weight;
  }
  [[nodiscard]] Amount cheaper(int variable) const {
    return std::min(reduced_costs[literal_of(variable)], reduced_costs[literal_of(variable, false)]);
  }
};

}  // namespace truce::pb
