#include "ilp/dual_bound.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/ticks.hpp"

namespace truce::ilp {

// The multipliers times their rows' weights, and the scale times the charges, each add up to at most 2^60, as
// a certificate needs. No sum here can then overflow.
DualBound::DualBound(std::span<const pb::Constraint> rows, std::vector<double> duals,
                     const pb::Propagator& node, bool is_ray)
    : multipliers(rows.size()) {
  constexpr double finest_scale = 0x1p24;
  constexpr double most_weight = 0x1p59;
  double largest = 1e-9;
  double sum = 0;
  double weight = 1;
  for (std::size_t row = 0; row < duals.size(); ++row) {
    const double dual = duals[row] = std::isfinite(duals[row]) ? duals[row] : 0;
    largest = std::max(largest, std::abs(dual));
    sum += dual;
    weight +=
        dual != 0 ? std::abs(dual) * static_cast<double>(std::max(rows[row].total(), rows[row].degree)) : 0;
  }
  const auto charges = static_cast<double>(std::reduce(node.index.charges.begin(), node.index.charges.end()));
  if (!is_ray)
    scale = std::lround(std::clamp(std::floor(most_weight / std::max(weight, charges)), 1.0, finest_scale));
  const double factor =
      std::min(is_ray ? finest_scale / largest : static_cast<double>(scale), most_weight / weight);
  for (std::size_t row = 0; row < duals.size(); ++row)
    multipliers[row] = std::lround(std::max(0.0, factor * (is_ray && sum < 0 ? -duals[row] : duals[row])));
  add_up(rows, node);
}

void DualBound::add_up(std::span<const pb::Constraint> rows, const pb::Propagator& node) {
  sum_.reduced_costs.reserve(node.index.charges.size());
  for (const long charge : node.index.charges) sum_.reduced_costs.push_back(scaled(charge));
  tick(4 * rows.size() + 2 * sum_.reduced_costs.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (multipliers[row] == 0) continue;
    sum_.relax(rows[row].terms, rows[row].degree, multipliers[row]);
    tick(rows[row].terms.size());
  }
  for (pb::Literal literal = 0; literal < std::ssize(sum_.reduced_costs); literal += 2) {
    sum_.bound += node.is_true(literal)                 ? sum_.reduced_costs[literal]
                  : node.is_true(pb::negation(literal)) ? sum_.reduced_costs[pb::negation(literal)]
                                                        : sum_.cheaper(pb::variable_of(literal));
  }
}

long DualBound::least_cost() const {
  constexpr long beyond_any_cost = 1L << 61;
  return scale == 0 || sum_.bound <= 0
             ? 0
             : static_cast<long>(std::min<Amount>((sum_.bound - 1) / scale + 1, beyond_any_cost));
}

std::vector<pb::Literal> DualBound::forced_within(long cost, const pb::Propagator& node) const {
  const Amount allowance = scaled(cost) - sum_.bound;
  std::vector<pb::Literal> forced;
  for (pb::Literal literal = 0; literal < std::ssize(sum_.reduced_costs); ++literal) {
    if (sum_.reduced_costs[pb::negation(literal)] - sum_.reduced_costs[literal] > allowance &&
        node.is_open(pb::variable_of(literal)))
      forced.push_back(literal);
  }
  return forced;
}

}  // namespace truce::ilp
