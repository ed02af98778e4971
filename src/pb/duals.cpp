// The duals are sought by the primal-dual hybrid gradient method, with the diagonal step sizes of Pock and
// Chambolle (2011), restarted from its average as in PDLP (Applegate and others, 2021).

#include "pb/duals.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>

#include "base/ticks.hpp"

namespace truce::pb {
namespace {

// Duals are scaled to integers. This many bits are kept spare, so that the duals times the weights may add up
// to 64 times all the charges without overflow.
constexpr int bits_for_activity = 6;
constexpr int rounds_between_restarts = 50;
// The search ends early once a few restarts running change the bound by less than one part in this many.
constexpr long settled_precision = 5000;
constexpr int most_idle_restarts = 2;

// Minimises costs * x, for x from 0 to 1, subject to row * x >= degree for each row.
struct LinearProgramme {
  struct Row {
    int constraint;
    int end;  // of its entries
    float degree;
    float step;
  };
  std::vector<Row> rows;
  std::vector<int> columns;
  std::vector<float> entries;
  std::vector<float> costs;
  std::vector<float> steps;

  // One round: a gradient step down for the primal values, and then one up for the duals. `activity` holds,
  // for each column, the sum of its entries times the duals.
  void advance(std::vector<float>& primal, std::vector<float>& duals, std::vector<float>& activity,
               std::vector<float>& extrapolated) const {
    for (std::size_t j = 0; j < costs.size(); ++j) {
      const float value =
          std::clamp(primal[j] + steps[j] * (std::exchange(activity[j], 0) - costs[j]), 0.F, 1.F);
      extrapolated[j] = 2 * value - primal[j];
      primal[j] = value;
    }
    int begin = 0;
    for (const Row& row : rows) {
      float deficit = row.degree;
      for (int i = begin; i < row.end; ++i) deficit -= entries[i] * extrapolated[columns[i]];
      const float dual = duals[row.constraint] = std::max(0.F, duals[row.constraint] + row.step * deficit);
      for (int i = begin; dual > 0 && i < row.end; ++i) activity[columns[i]] += entries[i] * dual;
      begin = row.end;
    }
    tick(entries.size() + costs.size());
  }

  [[nodiscard]] std::vector<float> activity_at(const std::vector<float>& duals) const {
    std::vector<float> activity(costs.size());
    int i = 0;
    for (const Row& row : rows) {
      for (; i < row.end; ++i) activity[columns[i]] += entries[i] * duals[row.constraint];
    }
    return activity;
  }
};

LinearProgramme programme_of(const std::vector<Constraint>& constraints, const std::vector<long>& degrees,
                             int first, std::vector<float> costs) {
  LinearProgramme programme{.costs = std::move(costs)};
  programme.steps.resize(programme.costs.size());
  for (int i = 0; i < std::ssize(constraints); ++i) {
    if (degrees[i] <= 0) continue;
    auto degree = static_cast<float>(degrees[i]);
    float weights = 0;
    for (const auto& [literal, whole_weight] : constraints[i].terms) {
      if (variable_of(literal) < first) continue;
      const auto weight = static_cast<float>(whole_weight);
      programme.columns.push_back(variable_of(literal));
      programme.entries.push_back(value_of(literal) ? weight : -weight);
      programme.steps[variable_of(literal)] += weight;
      degree -= value_of(literal) ? 0 : weight;
      weights += weight;
    }
    programme.rows.push_back(
        {i, static_cast<int>(programme.entries.size()), degree, 1 / std::max(weights, 1.F)});
  }
  for (float& step : programme.steps) step = 1 / std::max(step, 1.F);
  return programme;
}

}  // namespace

Relaxation::Relaxation(const std::vector<Constraint>& constraints, std::vector<long> charges, int bits)
    : constraints_(constraints),
      charges_(std::move(charges)),
      bits_(bits),
      primal_(charges_.size() / 2),
      duals_(constraints.size()) {
  const auto total = static_cast<unsigned long>(std::accumulate(charges_.begin(), charges_.end(), 1L));
  shift_ = bits - bits_for_activity - 1 - static_cast<int>(std::bit_width(total));
  for (const long charge : charges_) largest_charge_ = std::max(largest_charge_, static_cast<double>(charge));
}

long Relaxation::units(long cost) const {
  return shift_ >= 0 ? cost * (1L << shift_) : cost >> -shift_;
}

long Relaxation::cost_from(long bound) const {
  if (bound <= 0) return 0;
  const long most = std::accumulate(charges_.begin(), charges_.end(), 1L);  // more than any solution costs
  return shift_ >= 0           ? std::min(most, ((bound - 1) >> shift_) + 1)
         : bound > units(most) ? most
                               : bound << -shift_;
}

double Relaxation::fraction_from(long bound) const {
  return std::ldexp(static_cast<double>(bound), -shift_);
}

double Relaxation::fractionality() const {
  double total = 0;
  for (const float value : primal_) total += std::min(value, 1 - value);
  return total;
}

int Relaxation::first_rounds() const {
  double terms = 1;
  for (const Constraint& constraint : constraints_) terms += static_cast<double>(constraint.terms.size());
  return static_cast<int>(
      std::clamp(std::min(3e8 / terms, 50.0 + 4.0 * static_cast<double>(primal_.size())), 50.0, 2000.0));
}

Duals Relaxation::solve(int rounds) {
  std::vector<long> degrees;
  for (const Constraint& constraint : constraints_) degrees.push_back(constraint.degree);
  return solve(rounds, degrees, 0);
}

Duals Relaxation::solve(int rounds, const std::vector<long>& degrees, int first) {
  assert(degrees.size() == constraints_.size());
  std::vector<float> costs(primal_.size());
  for (int j = 0; j < std::ssize(costs); ++j)
    costs[j] = static_cast<float>(
        static_cast<double>(charges_[literal_of(j)] - charges_[literal_of(j, false)]) / largest_charge_);
  const LinearProgramme programme = programme_of(constraints_, degrees, first, std::move(costs));
  for (std::size_t i = 0; i < duals_.size(); ++i) duals_[i] = degrees[i] > 0 ? duals_[i] : 0;

  Duals best = exact(duals_, degrees, first);
  long last_bound = best.bound;
  std::vector<float> extrapolated(primal_.size());
  for (int idle = 0; rounds > 0 && idle < most_idle_restarts; rounds -= rounds_between_restarts) {
    std::vector<float> activity = programme.activity_at(duals_);
    std::vector<float> mean_primal(primal_.size());
    std::vector<float> mean_duals(duals_.size());
    for (int round = 0; round < rounds_between_restarts; ++round) {
      programme.advance(primal_, duals_, activity, extrapolated);
      for (std::size_t j = 0; j < primal_.size(); ++j) mean_primal[j] += primal_[j] / rounds_between_restarts;
      for (const LinearProgramme::Row& row : programme.rows)
        mean_duals[row.constraint] += duals_[row.constraint] / rounds_between_restarts;
    }
    primal_ = std::move(mean_primal);
    duals_ = std::move(mean_duals);
    Duals duals = exact(duals_, degrees, first);
    const bool is_steady = std::abs(duals.bound - last_bound) <= std::abs(last_bound) / settled_precision;
    idle = is_steady ? idle + 1 : 0;
    last_bound = duals.bound;
    if (duals.bound > best.bound) best = std::move(duals);
  }
  return best;
}

// Rounds the duals to integers and works out their bound. If the sums could overflow, all are scaled down.
Duals Relaxation::exact(const std::vector<float>& duals, const std::vector<long>& degrees, int first) const {
  double scale = std::ldexp(largest_charge_, shift_);
  double activity = 0;
  for (std::size_t i = 0; i < constraints_.size(); ++i) {
    if (duals[i] > 0)
      activity +=
          scale * duals[i] * static_cast<double>(std::max(constraints_[i].total(), constraints_[i].degree));
  }
  scale *= std::min(1.0, std::ldexp(1.0, bits_ - 1) / (activity + 1));

  Duals result{{charges_}, std::vector<long>(constraints_.size())};
  for (long& cost : result.reduced_costs) cost = units(cost);
  for (std::size_t i = 0; i < constraints_.size(); ++i) {
    if (!(duals[i] > 0 && std::isfinite(activity))) continue;
    result.of_constraint[i] = static_cast<long>(scale * duals[i]);
    result.relax(constraints_[i].terms, degrees[i], result.of_constraint[i]);
  }
  for (int variable = first; variable < std::ssize(primal_); ++variable)
    result.bound += result.cheaper(variable);
  return result;
}

}  // namespace truce::pb
