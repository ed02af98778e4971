// Branch and cut on several threads. Once a tree has grown for a while, its open nodes are dealt among a
// fixed number of copies. Those work in short rounds, and between rounds one with no node takes half of
// another's. So what is found, and when, does not depend on the threads.
#pragma once

#include <deque>

#include "ilp/branch_and_cut.hpp"

namespace truce::ilp {

/// Its functions are those of one BranchAndCut.
class Forest {
 public:
  struct Pace {
    Ticks alone;  ///< the work of the first tree before there are others
    Ticks round;  ///< of each tree
  };

  Forest(const pb::Minimisation& problem, bool uses_symmetry)
      : Forest(problem, uses_symmetry, {ticks_in(1), ticks_in(0.01)}) {}
  Forest(const pb::Minimisation& problem, bool uses_symmetry, Pace pace);

  void set_budget(long most_cost);
  [[nodiscard]] long least_cost() const;
  std::optional<pb::Values> search(long enough, const Run& run);
  [[nodiscard]] double seconds_spent() const;
  [[nodiscard]] double seconds_left(long enough) const;

 private:
  void share_out(long enough);
  void run_a_round(long enough, const Run& run);

  const pb::Minimisation& problem_;
  Pace pace_;
  std::deque<BranchAndCut> trees_;
  double seconds_alone_ = 0;         // which each copy counts as its own
  std::optional<pb::Values> found_;  // and not yet returned, since the run stopped
};

}  // namespace truce::ilp
