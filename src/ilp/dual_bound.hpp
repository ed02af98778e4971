// The bound of pb/lagrangian.hpp at a node of branch and cut. The duals are scaled and rounded to whole
// multipliers, none negative, and the charges are scaled alike.
#pragma once

#include <span>

#include "pb/lagrangian.hpp"
#include "pb/propagator.hpp"

namespace truce::ilp {

class DualBound {
 public:
  /// A bound on the solutions that extend the propagator's assignment. With `is_ray`, the duals are of either
  /// common sign, and the scale is 0. The bound then only tells whether there may be a solution.
  DualBound(std::span<const pb::Constraint> rows, std::vector<double> duals, const pb::Propagator& node,
            bool is_ray);

  /// Whether every such solution costs more than this.
  [[nodiscard]] bool exceeds(long cost) const { return sum_.bound > scaled(cost); }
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

  pb::Lagrangian<Amount> sum_;
};

}  // namespace truce::ilp
