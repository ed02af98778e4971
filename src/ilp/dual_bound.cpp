#include "ilp/dual_bound.hpp"

#include <algorithm>
#include <cmath>

#include "base/ticks.hpp"

namespace truce::ilp {

// Each multiplier and charge is below 2^61. The scale is at most 2^30, and the weights of all the rows add up
// to far less than 2^60. So no sum here passes 2^122.
DualBound::DualBound(std::span<const pb::Constraint> rows, std::vector<double> duals,
                     const pb::Propagator& node, bool is_ray)
    : multipliers(rows.size()) {
  constexpr double finest_scale = 0x1p30;
  constexpr double greatest_multiplier = 0x1p60;
  double largest = 0;
  double sum = 0;
  for (double& dual : duals) {
    dual = std::isfinite(dual) ? dual : 0;
    largest = std::max(largest, std::abs(dual));
    sum += dual;
  }
  double factor = is_ray ? std::copysign(finest_scale / std::max(largest, 1e-9), sum) : finest_scale;
  while (!is_ray && factor > 1 && factor * largest > greatest_multiplier) factor /= 2;
  scale = is_ray ? 0 : std::lround(factor);
  for (std::size_t row = 0; row < duals.size(); ++row)
    multipliers[row] = std::lround(std::clamp(factor * duals[row], 0.0, greatest_multiplier));
  add_up(rows, node);
}

void DualBound::add_up(std::span<const pb::Constraint> rows, const pb::Propagator& node) {
  reduced_costs_.reserve(node.index.charges.size());
  for (const long charge : node.index.charges) reduced_costs_.push_back(scaled(charge));
  tick(4 * rows.size() + 2 * reduced_costs_.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Amount multiplier = multipliers[row];
    if (multiplier == 0) continue;
    bound_ += multiplier * rows[row].degree;
    for (const auto& [literal, weight] : rows[row].terms) reduced_costs_[literal] -= multiplier * weight;
    tick(rows[row].terms.size());
  }
  for (pb::Literal literal = 0; literal < std::ssize(reduced_costs_); literal += 2) {
    const Amount if_true = reduced_costs_[literal];
    const Amount if_false = reduced_costs_[pb::negation(literal)];
    bound_ += node.is_true(literal)                 ? if_true
              : node.is_true(pb::negation(literal)) ? if_false
                                                    : std::min(if_true, if_false);
  }
}

long DualBound::least_cost() const {
  constexpr long beyond_any_cost = 1L << 61;
  return scale == 0 || bound_ <= 0
             ? 0
             : static_cast<long>(std::min<Amount>((bound_ - 1) / scale + 1, beyond_any_cost));
}

std::vector<pb::Literal> DualBound::forced_within(long cost, const pb::Propagator& node) const {
  const Amount allowance = scaled(cost) - bound_;
  std::vector<pb::Literal> forced;
  for (pb::Literal literal = 0; literal < std::ssize(reduced_costs_); ++literal) {
    if (reduced_costs_[pb::negation(literal)] - reduced_costs_[literal] > allowance &&
        node.is_open(pb::variable_of(literal)))
      forced.push_back(literal);
  }
  return forced;
}

}  // namespace truce::ilp
