// Large-neighbourhood search: it frees the sites of a small window, and solves them again with the rest
// fixed. A new solution is kept if it is no dearer. The windows gain independently, which one search over a
// large board cannot do.
#pragma once

#include "base/random.hpp"
#include "base/ticks.hpp"
#include "pb/restriction.hpp"

namespace truce::heuristics {

class Windows {
 public:
  /// Both must outlive this object.
  Windows(const pb::Minimisation& problem, pb::Restrictor& restrictor);

  /// Changes a solution for this much work, or until it costs `enough`. It also returns if this thread's run
  /// stops.
  void improve(pb::Values& solution, long enough, Ticks work, Random& random);

 private:
  std::vector<int> window_at(int centre, std::size_t size, Random& random);

  const pb::Minimisation& problem_;
  pb::Restrictor& restrictor_;
};

}  // namespace truce::heuristics
