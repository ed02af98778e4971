// Prices for the diagonals that make armies of bishops as dear as can be, beside the price of all the
// diagonals.
#pragma once

#include <vector>

#include "run/run.hpp"

namespace truce::armies {

/// The price of a diagonal, as a piecewise linear function of its share of the side. It is found in floating
/// point, and any prices give a sound bound.
class PriceCurve {
 public:
  /// Tunes the prices for this many armies that each have this share of the board.
  PriceCurve(int armies, double share, const Run& run);

  /// For each length up to `longest`, where a line of length `side` would cross the board. All the lines of a
  /// colour cost about 2^25.
  [[nodiscard]] std::vector<int> by_length(long longest, double side) const;

 private:
  std::vector<double> knots_;  // at even steps, from the length 0
};

}  // namespace truce::armies
