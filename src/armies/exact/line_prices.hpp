// Prices on the diagonals of a board, which let the sweep of ferrers.cpp drop states that cannot succeed.
// That file explains the rows, columns and events that are meant here.
//
// Whatever the prices, armies hold disjoint lines, so the least that each must pay to reach its size adds
// up to no more than the price of all the lines left. Only the strength of that bound depends on the prices.
#pragma once

#include <cstdint>
#include <vector>

#include "armies/arena.hpp"
#include "base/ticks.hpp"

namespace truce::armies {

/// A line that the sweep hands to an army. A row gives its army a piece for each column that the army holds.
/// After the last row of a colour, the columns of that colour are of no more use.
enum class Event : std::uint8_t { column, row, last_row };

class LinePrices {
 public:
  /// Tunes the prices to make the bound tight for armies of these sizes.
  LinePrices(std::vector<Event> events, const Sizes& sizes, int most_columns);

  /// The least that an army with these columns pays from this event on, to gain `needed` more pieces.
  [[nodiscard]] std::int32_t least_cost(std::size_t event, int columns, int needed) const {
    return costs_[offset(event, columns) + needed];
  }
  /// Of each event's line.
  [[nodiscard]] const std::vector<std::int32_t>& prices() const { return prices_; }
  /// The price of all the lines from this event on.
  [[nodiscard]] long left_from(std::size_t event) const { return left_[event]; }

 private:
  [[nodiscard]] std::size_t offset(std::size_t event, int columns) const {
    return (event * columns_ + columns) * needs_;
  }
  void set_prices(const std::vector<double>& weights);
  void add_cheapest_lines(int size, std::vector<double>& demand) const;

  std::vector<Event> events_;
  int columns_;  // one more than an army has use for
  int needs_;    // one more than the largest size
  std::vector<std::int32_t> prices_;
  std::vector<long> left_;
  std::vector<std::int32_t> costs_;
};

}  // namespace truce::armies
