// Unranking, by a sweep that keeps every layer with its counts. The counts give each placement a number, its
// rank, and the placement of any rank can be found by walking backwards through the layers.
#pragma once

#include <vector>

#include "engines/sweep/counts.hpp"

namespace truce::sweep {

class Unranker {
 public:
  /// The spec must have no modulus.
  Unranker(CounterSpec spec, const Run& run);

  /// The sites of the placement with this rank, from 0. The placements are those of the full size, or all if
  /// sizes are not told apart.
  [[nodiscard]] std::vector<int> sites_of(Integer rank) const;

 private:
  [[nodiscard]] long full_size() const { return spec_.by_size ? spec_.sizes[0] : 0; }

  CounterSpec spec_;
  std::vector<Layer> layers_;
  std::vector<CountTable::Snapshot> counts_;  // before each layer, and after the last
  std::vector<std::uint32_t> accepting_;
};

}  // namespace truce::sweep
