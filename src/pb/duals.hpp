// Seeks good duals for the bound of lagrangian.hpp. The best are those of the linear-programming relaxation.
#pragma once

#include <vector>

#include "pb/lagrangian.hpp"

namespace truce::pb {

/// All in the units of a Relaxation.
struct Duals : Lagrangian<long> {
  std::vector<long> of_constraint;
};

class Relaxation {
 public:
  /// `charges` has an entry for each literal. Costs are scaled to integer units, and all amounts stay below
  /// 2^`bits` units. The constraints must outlive this object.
  Relaxation(const std::vector<Constraint>& constraints, std::vector<long> charges, int bits = 60);

  /// A cost in units, rounded down, and the least cost that a bound in units allows.
  [[nodiscard]] long units(long cost) const;
  [[nodiscard]] long cost_from(long bound) const;
  /// The same without rounding, for estimates.
  [[nodiscard]] double fraction_from(long bound) const;

  /// Good duals, from this many rounds of work. Each call goes on from where the last one ended.
  Duals solve(int rounds);
  /// The same for what is left when the variables before `first` are set, and these degrees remain.
  Duals solve(int rounds, const std::vector<long>& degrees, int first);

  /// The sum of the distances of the variables from 0 or 1, as the last call left them.
  [[nodiscard]] double fractionality() const;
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
