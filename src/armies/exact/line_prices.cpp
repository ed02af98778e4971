#include "armies/exact/line_prices.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace truce::armies {
namespace {

constexpr double total_price = 1 << 24;
constexpr std::int32_t unaffordable = 1 << 28;

}  // namespace

// The prices are tuned in rounds, by the method of multiplicative weights. Each army picks its cheapest lines
// as if it were alone, and a line gets dearer the more armies pick it. Floating point only picks the prices;
// the bound itself is in integers.
LinePrices::LinePrices(std::vector<Event> events, const Sizes& sizes, int most_columns)
    : events_(std::move(events)),
      columns_(most_columns + 1),
      needs_(std::ranges::max(sizes) + 1),
      prices_(events_.size()),
      left_(events_.size() + 1),
      costs_(offset(events_.size() + 1, 0), unaffordable) {
  for (int columns = 0; columns < columns_; ++columns) costs_[offset(events_.size(), columns)] = 0;
  const int rounds =
      static_cast<int>(std::clamp<std::size_t>(8 * events_.size(), 1, 1 + 2'000'000'000 / costs_.size()));
  std::vector<double> weights(events_.size(), 1);
  std::vector<double> best = weights;
  double best_share = 0;
  for (int round = 0; round < rounds && best_share <= 1; ++round) {
    tick(events_.size() * most_columns * std::ranges::max(sizes));
    set_prices(weights);
    double cost = 0;
    for (const int size : sizes) cost += least_cost(0, 0, size);
    if (const double share = cost / static_cast<double>(left_[0]); share > best_share) {
      best_share = share;
      best = weights;
    }
    std::vector<double> demand(events_.size());
    for (const int size : sizes) add_cheapest_lines(size, demand);
    const double rate =
        0.3 * std::pow(0.01, static_cast<double>(round) / rounds) / static_cast<double>(sizes.size());
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= std::exp(rate * (demand[i] - 1));
    // Only their ratios matter, and without this they would all shrink until they underflow.
    const double largest = std::ranges::max(weights);
    for (double& weight : weights) weight /= largest;
  }
  set_prices(best);
}

void LinePrices::set_prices(const std::vector<double>& weights) {
  const double scale = total_price / std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t event = events_.size(); event-- > 0;) {
    const std::int32_t price = prices_[event] = static_cast<std::int32_t>(weights[event] * scale);
    left_[event] = left_[event + 1] + price;
    const bool is_column = events_[event] == Event::column;
    for (int columns = 0; columns < columns_; ++columns) {
      const int kept = events_[event] == Event::last_row ? 0 : columns;
      const int gain = is_column ? 0 : std::min(columns, needs_ - 1);
      const std::int32_t* without = &costs_[offset(event + 1, kept)];
      const std::int32_t* with =
          &costs_[offset(event + 1, is_column ? std::min(columns + 1, columns_ - 1) : kept)];
      std::int32_t* cost = &costs_[offset(event, columns)];
      for (int needed = 0; needed < gain; ++needed) cost[needed] = std::min(without[needed], price);
      for (int needed = gain, end = needs_; needed < end; ++needed)
        cost[needed] = std::min(without[needed], price + with[needed - gain]);
    }
  }
}

void LinePrices::add_cheapest_lines(int size, std::vector<double>& demand) const {
  int columns = 0;
  for (std::size_t event = 0; event < events_.size() && size > 0; ++event) {
    const int kept = events_[event] == Event::last_row ? 0 : columns;
    const bool buys = least_cost(event, columns, size) < least_cost(event + 1, kept, size);
    demand[event] += buys ? 1 : 0;
    if (buys && events_[event] != Event::column) size -= columns;
    columns = buys && events_[event] == Event::column ? std::min(columns + 1, columns_ - 1) : kept;
  }
}

}  // namespace truce::armies
