// The prices are sought by the primal-dual hybrid gradient method, with the diagonal step sizes of Pock and
// Chambolle (2011), restarted from its average as in PDLP (Applegate and others, 2021).

#include "pb/prices.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/ticks.hpp"

namespace truce::conditions {
namespace {

// Prices are scaled to integers. This many bits are kept spare, so that what the prices pay may add up to 64
// times all the charges without overflow.
constexpr int bits_for_pay = 6;
constexpr int rounds_between_restarts = 50;
// The search ends early once a few restarts running change the bound by less than one part in this many.
constexpr long settled_precision = 5000;
constexpr int most_idle_restarts = 2;

// Least cost * x, for x from 0 to 1, with row * x >= need for each row.
struct Programme {
  struct Row {
    int sum;
    int end;  // of its entries
    float need;
    float step;
  };
  std::vector<Row> rows;
  std::vector<int> columns;
  std::vector<float> entries;
  std::vector<float> costs;
  std::vector<float> steps;

  // One round, which moves the shares down the gradient and then the prices up it.
  void advance(std::vector<float>& shares, std::vector<float>& prices, std::vector<float>& pay,
               std::vector<float>& ahead) const {
    for (std::size_t j = 0; j < costs.size(); ++j) {
      const float share = std::clamp(shares[j] + steps[j] * (std::exchange(pay[j], 0) - costs[j]), 0.F, 1.F);
      ahead[j] = 2 * share - shares[j];
      shares[j] = share;
    }
    int begin = 0;
    for (const Row& row : rows) {
      float lack = row.need;
      for (int i = begin; i < row.end; ++i) lack -= entries[i] * ahead[columns[i]];
      const float price = prices[row.sum] = std::max(0.F, prices[row.sum] + row.step * lack);
      for (int i = begin; price > 0 && i < row.end; ++i) pay[columns[i]] += entries[i] * price;
      begin = row.end;
    }
    tick(entries.size() + costs.size());
  }

  [[nodiscard]] std::vector<float> pay_at(const std::vector<float>& prices) const {
    std::vector<float> pay(costs.size());
    int i = 0;
    for (const Row& row : rows) {
      for (; i < row.end; ++i) pay[columns[i]] += entries[i] * prices[row.sum];
    }
    return pay;
  }
};

Programme programme_of(const std::vector<Sum>& sums, const std::vector<long>& needs, int first,
                       std::vector<float> costs) {
  Programme programme{.costs = std::move(costs)};
  programme.steps.resize(programme.costs.size());
  for (int i = 0; i < std::ssize(sums); ++i) {
    if (needs[i] <= 0) continue;
    auto need = static_cast<float>(needs[i]);
    float weights = 0;
    for (const auto& [literal, whole_weight] : sums[i].terms) {
      if (variable_of(literal) < first) continue;
      const auto weight = static_cast<float>(whole_weight);
      programme.columns.push_back(variable_of(literal));
      programme.entries.push_back(value_of(literal) ? weight : -weight);
      programme.steps[variable_of(literal)] += weight;
      need -= value_of(literal) ? 0 : weight;
      weights += weight;
    }
    programme.rows.push_back(
        {i, static_cast<int>(programme.entries.size()), need, 1 / std::max(weights, 1.F)});
  }
  for (float& step : programme.steps) step = 1 / std::max(step, 1.F);
  return programme;
}

}  // namespace

Relaxation::Relaxation(const std::vector<Sum>& sums, std::vector<long> charges, int bits)
    : sums_(sums),
      charges_(std::move(charges)),
      bits_(bits),
      shares_(charges_.size() / 2),
      prices_(sums.size()) {
  const auto total = static_cast<unsigned long>(std::accumulate(charges_.begin(), charges_.end(), 1L));
  shift_ = bits - bits_for_pay - 1 - static_cast<int>(std::bit_width(total));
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

int Relaxation::first_rounds() const {
  double terms = 1;
  for (const Sum& sum : sums_) terms += static_cast<double>(sum.terms.size());
  return static_cast<int>(
      std::clamp(std::min(3e8 / terms, 50.0 + 4.0 * static_cast<double>(shares_.size())), 50.0, 2000.0));
}

Prices Relaxation::solve(int rounds) {
  std::vector<long> needs;
  for (const Sum& sum : sums_) needs.push_back(sum.need);
  return solve(rounds, needs, 0);
}

Prices Relaxation::solve(int rounds, const std::vector<long>& needs, int first) {
  std::vector<float> costs(shares_.size());
  for (int j = 0; j < std::ssize(costs); ++j)
    costs[j] = static_cast<float>(
        static_cast<double>(charges_[literal_of(j)] - charges_[literal_of(j, false)]) / largest_charge_);
  const Programme programme = programme_of(sums_, needs, first, std::move(costs));
  for (std::size_t i = 0; i < prices_.size(); ++i) prices_[i] = needs[i] > 0 ? prices_[i] : 0;

  Prices best = exact(prices_, needs, first);
  long last_bound = best.bound;
  std::vector<float> ahead(shares_.size());
  for (int idle = 0; rounds > 0 && idle < most_idle_restarts; rounds -= rounds_between_restarts) {
    std::vector<float> pay = programme.pay_at(prices_);
    std::vector<float> mean_shares(shares_.size());
    std::vector<float> mean_prices(prices_.size());
    for (int round = 0; round < rounds_between_restarts; ++round) {
      programme.advance(shares_, prices_, pay, ahead);
      for (std::size_t j = 0; j < shares_.size(); ++j) mean_shares[j] += shares_[j] / rounds_between_restarts;
      for (const Programme::Row& row : programme.rows)
        mean_prices[row.sum] += prices_[row.sum] / rounds_between_restarts;
    }
    shares_ = std::move(mean_shares);
    prices_ = std::move(mean_prices);
    Prices prices = exact(prices_, needs, first);
    const bool is_steady = std::abs(prices.bound - last_bound) <= std::abs(last_bound) / settled_precision;
    idle = is_steady ? idle + 1 : 0;
    last_bound = prices.bound;
    if (prices.bound > best.bound) best = std::move(prices);
  }
  return best;
}

// Prices that would pay too much to be added up safely are all scaled down.
Prices Relaxation::exact(const std::vector<float>& prices, const std::vector<long>& needs, int first) const {
  double scale = std::ldexp(largest_charge_, shift_);
  double pay = 0;
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    if (prices[i] > 0)
      pay += scale * prices[i] * static_cast<double>(std::max(sums_[i].total(), sums_[i].need));
  }
  scale *= std::min(1.0, std::ldexp(1.0, bits_ - 1) / (pay + 1));

  Prices result{std::vector<long>(sums_.size()), charges_};
  for (long& net : result.net) net = units(net);
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    if (!(prices[i] > 0 && std::isfinite(pay))) continue;
    const long price = result.of_sum[i] = static_cast<long>(scale * prices[i]);
    result.bound += price * needs[i];
    for (const Term& term : sums_[i].terms) result.net[term.literal] -= price * term.weight;
  }
  for (int variable = first; variable < std::ssize(shares_); ++variable)
    result.bound += result.cheaper(variable);
  return result;
}

}  // namespace truce::conditions
