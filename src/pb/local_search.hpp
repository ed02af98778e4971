// Local search with constraint weighting, over any pseudo-Boolean formula. It proves nothing, but finds cheap
// solutions on boards of any size.
//
// It keeps one placement, and flips the site that does most to repair a violated constraint. The penalty of a
// constraint grows while it stays violated, which drives the search out of local minima (as in the row
// weighting of Gao and others, 2015). Each solution lowers the budget. Wide constraints, which like the
// budget cover most of the board, are repaired first, so a step in effect moves a piece.
#pragma once

#include "base/index_set.hpp"
#include "base/random.hpp"
#include "pb/formula.hpp"

namespace truce::pb {

class WeightedLocalSearch {
 public:
  /// The formula must outlive this object.
  WeightedLocalSearch(const PbFormula& formula, const LinearObjective& charges, Random random);

  /// Goes on for about this many steps of work, or until it has a solution that costs `enough` or less.
  /// Returns the cheapest that it has found within the budget. It also returns if this thread's run stops.
  std::optional<Values> improve(long budget, long enough, double work);

 private:
  struct Use {
    int constraint;
    long weight;
  };
  struct Tracked {
    Constraint constraint;
    long deficit;  // the degree, less the true weight
    double penalty = 1;
    bool is_wide = false;
  };

  void track(Constraint constraint);
  void shift(int constraint, long weight);
  void flip(int variable);
  double score_of(int site);
  int site_behind(Literal wanted);
  void repair(int constraint);
  [[nodiscard]] bool holds(Literal literal) const {
    return values_[variable_of(literal)] == value_of(literal);
  }

  const PbFormula& formula_;
  const int defined_;  // this many constraints are definitions, and the next is the budget
  long total_charge_;
  Random random_;
  Values values_;
  std::vector<Tracked> constraints_;
  std::vector<std::vector<Use>> uses_;  // of each literal
  std::vector<bool> feeds_definition_;
  std::vector<double> charges_;  // for flipping each site, relative to the mean charge
  IndexSet violated_;            // the violated constraints that are not wide
  std::vector<int> wide_;
  IndexSet used_sites_;
  std::vector<long> flipped_at_;
  long steps_ = 0;
  double score_ = 0;  // a running total, of which only differences are read
  double work_ = 0;
};

}  // namespace truce::pb
