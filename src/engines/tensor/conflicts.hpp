// A count as weighted #2-SAT, from which the tensor network is built: Boolean variables, and pairs of
// literals that may not both be true.
#pragma once

#include <optional>

#include "pb/formula.hpp"

namespace truce::tree {

struct Conflicts {
  using Pair = std::pair<pb::Literal, pb::Literal>;

  /// The pieces that each of the first variables places if it is true.
  std::vector<int> pieces;
  /// Each true variable from this one on multiplies the weight of an assignment by -1.
  int first_negative = 0;
  int variables = 0;
  /// The literals of a pair are of different variables, or are the same one.
  std::vector<Pair> pairs{};
};

/// For placements with no attacks.
Conflicts conflicts_of(const SiteGraph& graph);

/// Nothing unless each constraint is a clause, or is violated only by pairs of false literals.
std::optional<Conflicts> conflicts_of(const pb::PbFormula& formula);

}  // namespace truce::tree
