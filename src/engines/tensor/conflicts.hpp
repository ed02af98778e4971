// A count in the form that a tree contracts: true-or-false variables, and pairs of literals that may not both
// be true.
#pragma once

#include <optional>

#include "pb/formula.hpp"

namespace truce::tree {

struct Conflicts {
  using Pair = std::pair<pb::Literal, pb::Literal>;

  /// The pieces that each of the first variables places if it is true.
  std::vector<int> pieces;
  /// A setting counts -1 times for each true variable from this one on.
  int first_negative = 0;
  int variables = 0;
  /// The literals of a pair are of different variables, or are the same one.
  std::vector<Pair> pairs{};
};

/// For a placement at peace.
Conflicts conflicts_of(const SiteGraph& graph);

/// Nothing unless each sum is a clause, or is broken only by pairs of false literals.
std::optional<Conflicts> conflicts_of(const pb::PbFormula& formula);

}  // namespace truce::tree
