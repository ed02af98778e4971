// The general search: backtracking over any conditions.
//
// It sets one variable at a time, true and then false, and a propagator draws what follows. It needs little
// memory, and suits conditions with few solutions or a tight budget.
//
// While some symmetries map the choices so far onto themselves, it instead sets a whole orbit of sites at
// once. Of the ways to do that, it follows one from each class, which stands for all the members of its
// class.
#pragma once

#include <memory>

#include "pb/propagator.hpp"
#include "plan/cost.hpp"
#include "run/fingerprint.hpp"
#include "run/records.hpp"
#include "run/run.hpp"

namespace truce::pb {

class Backtracking {
 public:
  static constexpr int most_variables = 20'000;

  /// Searches the solutions whose cost is within the budget.
  Backtracking(std::shared_ptr<const PbFormula> formula, const LinearObjective& charges, Interval budget);

  /// From a few random paths down the tree. `counts` is whether the solutions need only be counted. More
  /// paths are sampled the more seconds a rival method is expected to take.
  [[nodiscard]] Cost cost(bool counts, double rival = 0) const;

  /// The number of solutions of each cost. If `weights` has one for each site, a solution counts as the
  /// product of those that it uses.
  Sums count(const std::vector<Integer>& weights, Fingerprint job, Run& run) const;
  /// Any solution.
  std::optional<Values> find(Fingerprint job, Run& run) const;
  /// Gives every solution to the sink, in a fixed order, on this thread. Returns false if the sink stopped
  /// it.
  bool list(const SolutionSink& sink) const;

 private:
  struct Root {
    std::vector<Literal> choices;
    std::vector<const std::vector<int>*> symmetries;  // those that preserve the choices
    long stands_for = 1;
  };

  [[nodiscard]] std::vector<Root> roots(bool is_plain) const;
  static void split(const Root& root, Propagator& propagator, std::vector<Root>& children);
  [[nodiscard]] bool can_count_at_once() const;

  std::shared_ptr<const PbFormula> formula_;
  OccurrenceLists index_;
  Interval budget_;
};

}  // namespace truce::pb
