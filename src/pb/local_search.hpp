// Local search over any conditions. It proves nothing, but finds cheap solutions on boards of any size.
//
// It keeps one placement, and flips the site that does most to repair a broken sum. A sum that stays broken
// grows in importance, which drives the search out of dead ends (as in the row weighting of Gao and others,
// 2015). Each solution lowers the budget. Sums over most of the board, such as the budget, are mended first,
// so a step in effect moves a piece.
#pragma once

#include "base/index_set.hpp"
#include "base/random.hpp"
#include "pb/formula.hpp"

namespace truce::pb {

class WeightedLocalSearch {
 public:
  /// The conditions must outlive it.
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
    long deficit;  // the need, less the true weight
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
  const int defined_;  // the first sums are the definitions, and the next is the budget
  long total_charge_;
  Random random_;
  Values values_;
  std::vector<Tracked> constraints_;
  std::vector<std::vector<Use>> uses_;  // of each literal
  std::vector<bool> feeds_definition_;
  std::vector<double> charges_;  // for flipping each site, against the mean
  IndexSet broken_;              // the narrow sums that do not hold
  std::vector<int> wide_;
  IndexSet used_sites_;
  std::vector<long> flipped_at_;
  long steps_ = 0;
  double score_ = 0;  // a running total, of which only differences are read
  double work_ = 0;
};

}  // namespace truce::pb
