// Local search for the most pieces, which heeds only the constraints that resist more of them.
//
// If each piece must attack exactly two others, it is "at most two" that limits their number, and the fullest
// placements under that half of the rule often meet the other half too. Leaving that half out smooths the
// landscape. The search keeps the number of pieces, and moves one at a time by Metropolis's rule.
#pragma once

#include "base/ticks.hpp"
#include "heuristics/assignment.hpp"

namespace truce::heuristics {

/// The constraints that no new piece can help to meet. There are none unless the problem suits a Packing: it
/// must charge only for unused sites, and resist by defined variables, which make a `Repair` slow.
std::vector<const pb::Constraint*> resisting_constraints(const pb::Minimisation& problem);

class Packing {
 public:
  /// The problem must outlive this object.
  Packing(const pb::Minimisation& problem, Random random);

  /// It is an Improver.
  std::optional<Values> improve(long budget, long enough, Ticks work);

 private:
  bool add_a_piece(long violation, int barred);
  void step(long target);

  const pb::Minimisation& problem_;
  const pb::Minimisation relaxed_;
  Assignment state_;
  Random random_;
  long reached_;      // the least cost at which the relaxed problem has been solved
  int coldness_ = 0;  // a move that adds 1 to the violation has one chance in 2 to this power
};

}  // namespace truce::heuristics
