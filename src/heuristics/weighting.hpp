// Local search with constraint weighting, as in the row weighting of Gao and others (2015).
//
// It keeps one placement, and makes the change that does most to repair a violated constraint. The penalty of
// a constraint grows while it stays violated, which drives the search out of local minima. Each solution
// lowers the budget. The budget is repaired first, so a step in effect moves a piece.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "base/random.hpp"
#include "base/ticks.hpp"
#include "pb/formula.hpp"

namespace truce::heuristics {

using pb::Values;

/// Each call goes on for this much work, or until it has a solution that costs `enough` or less. It returns
/// the cheapest that it has found within the budget. It also returns if this thread's run stops.
using Improver = std::function<std::optional<Values>(long budget, long enough, Ticks work)>;

/// How many of these sites a step compares. A search that always takes the very best goes round in circles.
constexpr int sample_of(std::size_t sites) {
  return std::clamp(static_cast<int>(2 * sites / 5), 30, 150);
}

/// The problem must outlive the search. `start` has a value for each site.
Improver weighting_search(const pb::Minimisation& problem, Random random, const Values* start = nullptr);

}  // namespace truce::heuristics
