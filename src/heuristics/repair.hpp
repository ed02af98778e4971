// Local search with constraint weighting, over any pseudo-Boolean formula.
//
// It keeps one placement, and flips the site that does most to repair a violated constraint. The penalty of a
// constraint grows while it stays violated, which drives the search out of local minima (as in the row
// weighting of Gao and others, 2015). Each solution lowers the budget. Wide constraints, such as the budget,
// are repaired first, so a step in effect moves a piece.
#pragma once

#include <optional>

#include "base/ticks.hpp"
#include "heuristics/assignment.hpp"

namespace truce::heuristics {

class Repair {
 public:
  /// The problem must outlive this object.
  Repair(const pb::Minimisation& problem, Random random);

  void start_from(const Values& values) { state_.assign(values); }
  /// Goes on for this much work, or until it has a solution that costs `enough` or less. Returns the cheapest
  /// that it has found within the budget. It also returns if this thread's run stops.
  std::optional<Values> improve(long budget, long enough, Ticks work);

 private:
  class Best;

  void repair(int constraint);
  void repair(const Assignment::Wide& wide);
  void flip(int site);

  Assignment state_;
  Random random_;
  std::vector<float> worths_;  // the inverse of each site's charge
  std::vector<long> flipped_at_;
  std::vector<int> candidates_;
  long steps_ = 0;
};

}  // namespace truce::heuristics
