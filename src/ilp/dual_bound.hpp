// Safe bounds from floating-point duals (Neumaier and Shcherbina, 2004), here in integers.
//
// The duals are scaled and rounded to whole multipliers, none negative. A solution reaches each row's degree,
// so for any such multipliers
//   scale * cost >= the sum of multiplier * degree + the sum of the reduced costs of its true literals,
// where a literal's reduced cost is scale * charge, less multiplier * weight for each row that has it. A
// variable that is still open is given the lesser of its two. Bad duals can only make the bound weak.
#pragma once

#include <span>

#include "pb/propagator.hpp"

namespace truce::ilp {

class DualBound {
 public:
  /// A bound on the solutions that extend the propagator's assignment. With `is_ray`, the duals are of either
  /// common sign, and the scale is 0. The bound then only tells whether there may be a solution.
  DualBound(std::span<const pb::Constraint> rows, std::vector<double> duals, const pb::Propagator& node,
            bool is_ray);

  /// Whether every such solution costs more than this.
  [[nodiscard]] bool exceeds(long cost) const { return bound_ > scaled(cost); }
  /// The least cost that such a solution may have. It is 0 for a ray.
  [[nodiscard]] long least_cost() const;
  /// The open literals that are true in every such solution whose cost is at most this.
  [[nodiscard]] std::vector<pb::Literal> forced_within(long cost, const pb::Propagator& node) const;

  long scale = 0;
  std::vector<long> multipliers;  ///< of each row

 private:
  __extension__ using Amount = __int128;

  [[nodiscard]] Amount scaled(long cost) const { return Amount{scale} * cost; }
  void add_up(std::span<const pb::Constraint> rows, const pb::Propagator& node);

  std::vector<Amount> reduced_costs_;  // of each literal
  Amount bound_ = 0;
};

}  // namespace truce::ilp
