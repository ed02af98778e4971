// A bound for a large board, from the waste along its border.
//
// Give every constraint the same dual (pb/duals.hpp), the one that suits the middle of the board, where
// pieces can often be placed with no waste. Then take back the duals of the constraints near the border, and
// solve those exactly. Guichard (2004), and Goncalves, Pinlou, Rao and Thomasse (2011), bounded the
// domination number of the grid in this way.
//
// Here a decision diagram (pb/relaxed_diagram.hpp) goes round the ring, and takes in its constraints from the
// edge inwards. It keeps only the placements that could still beat the best one. So it first grows and then
// shrinks, and if it vanishes the best one is optimal.
#pragma once

#include <deque>

#include "model/problem.hpp"
#include "pb/relaxed_diagram.hpp"
#include "run/run.hpp"

namespace truce {

/// The depth of ring that is worth trying. There is none unless the board is large, each constraint asks for
/// enough of a few sites, and those have a charge of 1.
std::optional<int> border_depth(const pb::Minimisation& minimisation, const Problem& problem);

/// In each function `best` is the cost of the best solution so far. It must never rise.
class BorderBound {
 public:
  /// Keeps a reference to the problem, whose constraints must suit it. The ring is `depth` squares
  /// deep, or the whole board if that is less than twice as deep.
  BorderBound(const pb::Minimisation& problem, const Board& board, int depth);

  /// No solution costs less than this.
  [[nodiscard]] long least_cost() const { return least_; }
  [[nodiscard]] double seconds_spent() const { return spent_; }
  /// It is infinite if there is no next step, or no room for it.
  [[nodiscard]] double next_seconds(const Run& run) const;
  /// Whether the next few steps may reach that cost.
  [[nodiscard]] bool is_close_to(long best) const {
    return steps_ > 1 && best - least_ <= 3 * ((least_ - first_least_) / (steps_ - 1) + 1);
  }
  /// Takes in more constraints. Returns a cheaper solution if it comes upon one, which is then optimal.
  std::optional<pb::Values> step(long best, Run& run);

 private:
  struct Waiting {
    int depth;
    pb::Constraint constraint;  // over the places in the ring
  };

  std::vector<pb::Constraint> next_batch(long best);
  std::optional<pb::Values> refine(long best);

  const pb::PbFormula& formula_;
  std::vector<int> ring_;  // its sites, in order
  // A long constraint joins distant places, such as the two ends of the ring. Both lists are in order of
  // depth.
  std::deque<Waiting> short_;
  std::deque<Waiting> long_;
  // Costs are multiplied by `scale_`, the most weight that a site has in all the constraints, and each dual
  // is then 1. No reduced cost is negative, so a site outside the ring adds at least 0.
  long scale_ = 1;
  long priced_ = 0;  // the degrees of the constraints that still have their duals
  std::optional<pb::RelaxedDiagram> diagram_;
  long least_ = 0;
  long first_least_ = 0;
  int steps_ = 0;
  double growth_ = 1;  // of the diagram, in the last step
  double spent_ = 0;
};

}  // namespace truce
