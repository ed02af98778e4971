// Simulated annealing for several groups at peace, such as armies of several kinds. A step gives a square to
// one group, and evicts the pieces that conflict with it, so the rules always hold. It takes no account of
// blocking, which can only make more placements peaceful.
#pragma once

#include "base/graph.hpp"
#include "base/random.hpp"
#include "model/objective_spec.hpp"
#include "model/problem.hpp"
#include "optimise/search_bounds.hpp"

namespace truce {

class MixedAnnealer {
 public:
  /// Whether the only rule is Apart or peace, and the pieces are plain or blockers.
  static bool applies(const Problem& problem, const ObjectiveSpec& spec);
  /// Keeps references to both.
  MixedAnnealer(const Problem& problem, const ObjectiveSpec& spec);

  /// Anneals once, from fresh armies or from the best so far. Returns a placement that beats that, if it
  /// finds one. It also returns if this thread's run stops.
  [[nodiscard]] std::optional<GroupSquares> improve(const SearchBounds& bounds, double seconds,
                                                    Random random) const;

 private:
  class Pass;

  const Problem& problem_;
  const ObjectiveSpec& spec_;
  int groups_;
  Apart armies_;  // under peace, each group is an army that is also its own enemy
  // A site is a square times the number of groups, plus a group.
  Graph conflicts_;
  std::vector<int> pinned_;
  std::vector<int> sites_;  // those that are at peace with the pinned ones
};

}  // namespace truce
