// Lower bounds on a cost, from prices on the sums (Lagrangian relaxation).
//
// Give each sum a price of 0 or more, and pay each literal, for every sum that it is in, the price times its
// weight. A solution meets every need, so its literals are paid at least the priced needs. Therefore
//   cost >= the priced needs + the sum, over the variables, of charge less pay for the cheaper literal.
// That holds for any prices, and is worked out in integers. The best prices are those of the linear
// relaxation. They are sought in floating point, where an error can only make the bound weaker.
#pragma once

#include <vector>

#include "pb/formula.hpp"

namespace truce::pb {

/// All in the units of a Relaxation.
struct Duals {
  std::vector<long> of_constraint;
  std::vector<long> reduced_costs;  ///< the charge less the pay, for each literal
  long bound = 0;

  [[nodiscard]] long cheaper(int variable) const {
    return std::min(reduced_costs[literal_of(variable)], reduced_costs[literal_of(variable, false)]);
  }
};

class Relaxation {
 public:
  /// `charges` has an entry for each literal. All amounts stay below 2^`bits` units. The sums must outlive
  /// it.
  Relaxation(const std::vector<Constraint>& constraints, std::vector<long> charges, int bits = 60);

  /// A cost in units, rounded down, and the least cost that a bound in units allows.
  [[nodiscard]] long units(long cost) const;
  [[nodiscard]] long cost_from(long bound) const;
  /// The same without rounding, for estimates.
  [[nodiscard]] double fraction_from(long bound) const;

  /// Good prices, from this many rounds of work. Each call goes on from where the last one ended.
  Duals solve(int rounds);
  /// The same for what is left when the variables before `first` are set, and the sums have these needs.
  Duals solve(int rounds, const std::vector<long>& degrees, int first);

  /// About as many rounds as it is worth spending on a first bound.
  [[nodiscard]] int first_rounds() const;

 private:
  [[nodiscard]] Duals exact(const std::vector<float>& duals, const std::vector<long>& degrees,
                            int first) const;

  const std::vector<Constraint>& constraints_;
  std::vector<long> charges_;
  int bits_;
  int shift_;  // a cost is multiplied by 2 to this power
  double largest_charge_ = 1;
  std::vector<float> primal_;  // of each variable, from 0 to 1
  std::vector<float> duals_;
};

}  // namespace truce::pb
