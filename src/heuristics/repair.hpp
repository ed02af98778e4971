// Constraint weighting (see weighting.hpp) over any pseudo-Boolean formula.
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
