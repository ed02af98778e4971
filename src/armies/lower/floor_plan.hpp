// The shapes that armies of a short-range piece take on a large rectangle, if lines could be divided at will
// (Theorem 9 of docs/proofs.md).
//
// The rectangle is cut into strips, and each strip by walls into a block for each army. Where a strip has one
// block more than its neighbour, its inner blocks may end in right-angled points, which push into the
// neighbour along its walls. That makes the strip with more walls the thinner.
#pragma once

#include <vector>

#include "base/integer.hpp"
#include "geometry/piece.hpp"

namespace truce::armies {

struct FloorPlan {
  struct Point {
    double column;
    double depth;  ///< positive if it points down
  };

  /// The plan that it expects to leave the fewest squares empty.
  static FloorPlan best_for(double rows, double columns, const Reach& reach, int armies);

  bool is_turned = false;                  ///< over the diagonal, so that its strips are upright on the board
  std::vector<int> strips;                 ///< the number of armies in each
  std::vector<std::vector<Point>> points;  ///< on the lower side of each strip
  double empty_squares = 0;
};

/// A g for which the best plan gives each army n^2/armies - g*n - O(1) pieces on n by n. If the plan has
/// points, it is rounded up to four decimals.
Rational loss_of_blocks(const Reach& reach, int armies);

}  // namespace truce::armies
