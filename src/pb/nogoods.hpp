// A formula as a list of nogoods over its sites, with no defined variables.
//
// A nogood is a pattern that no solution has: some sites that are used, and others that are not. Two pieces
// that attack each other make one. So do two riders with no blocker between them, a hopper with its hurdle
// and its victim, and a square with no piece to cover it.
#pragma once

#include "pb/formula.hpp"

namespace truce::pb {

struct Nogood {
  static constexpr std::size_t most_used = 3;

  std::vector<int> used;  ///< both are ascending
  std::vector<int> unused;

  friend auto operator<=>(const Nogood&, const Nogood&) = default;
};

/// Values with at most `most_pieces` sites used satisfy the formula's linear constraints exactly when they
/// have none of these nogoods. Nothing if some nogood would use too many sites. Their number may grow
/// exponentially, so the caller should set a Budget.
std::optional<std::vector<Nogood>> nogoods_of(const PbFormula& formula, std::size_t most_pieces);

}  // namespace truce::pb
