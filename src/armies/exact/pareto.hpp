// The Pareto front of a set of short vectors: those that no other vector dominates.
#pragma once

#include <vector>

#include "base/integer.hpp"
#include "base/ticks.hpp"

namespace truce::armies {

/// Vectors of small numbers, each packed into one wide word with its first number highest.
struct WordLayout {
  int length = 0;
  int bits = 0;  ///< for each number

  [[nodiscard]] int get(Wide packed, int i) const {
    return static_cast<int>(packed >> (length - 1 - i) * bits) & ((1 << bits) - 1);
  }
};

/// Sorts the vectors, and removes each one for which another is no larger in any place. Of equal vectors, one
/// is kept.
void keep_minimal(std::vector<Wide>& vectors, WordLayout packing);

}  // namespace truce::armies
