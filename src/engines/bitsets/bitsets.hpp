// Backtracking on bitsets, which counts and lists the placements of few pieces under most rules.
//
// tree.hpp has the tree of the search and its use of symmetry. What a node holds and how it branches is left
// to a kernel (kernel.hpp): nogood_kernel.hpp for rules that forbid small patterns, attack_kernel.hpp for a
// number of attacks, unattacked_kernel.hpp for a number of unattacked squares, and tally_kernel.hpp for the
// number of squares that are attacked so many times.
#pragma once

#include <functional>
#include <memory>

#include "model/occupancy.hpp"
#include "plan/cost.hpp"
#include "run/run.hpp"

namespace truce {

namespace bitsets {
class Tree;
}

class BitsetSearch {
 public:
  static constexpr int most_sites = 1024;

  /// Null if no kernel suits the problem, or if finding that out would take long, or over `seconds`.
  static std::shared_ptr<const BitsetSearch> of(const Problem& problem, const Run& run,
                                                double seconds = countless);

  BitsetSearch(Problem problem, std::shared_ptr<const bitsets::Tree> tree)
      : problem_(std::move(problem)), tree_(std::move(tree)) {}

  /// It samples the tree more closely if that takes little beside `rival`, the seconds of another method.
  [[nodiscard]] Cost cost(double rival) const;
  /// The number of placements of each size. Only those that the problem asks for are complete.
  CountsBySize count(Run& run) const;
  Occupancy count_by_square(Run& run) const;
  /// Gives each placement once, in a fixed order, on this thread. Returns false if the sink stops it.
  bool list(const Run& run, const std::function<bool(const Placement&)>& sink) const;

 private:
  Problem problem_;
  std::shared_ptr<const bitsets::Tree> tree_;
};

}  // namespace truce
