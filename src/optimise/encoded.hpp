// Pseudo-Boolean optimisation: encodes a problem as a minimisation, and runs the general engines on it.
//
// The objective becomes a cost (pb/formula.hpp), from 0 to some total. The loop of optimise.hpp maximises a
// size, so a size here is that total less the cost.
#pragma once

#include <map>
#include <memory>

#include "model/objective_spec.hpp"
#include "optimise/objective.hpp"
#include "pb/frontier_spec.hpp"
#include "pb/local_search.hpp"

namespace truce {

GroupSquares squares_of(const Placement& placement, const Board& board);

class EncodedOptimum {
 public:
  /// The sum of the weights' absolute values must be below 2 to this power.
  static constexpr int most_weight_bits = 60;

  /// Keeps references to `problem` and `spec`. `job` names their saved work. Throws Halt if the board is too
  /// large for the rules.
  EncodedOptimum(const Problem& problem, const ObjectiveSpec& spec, Fingerprint job);

  /// The size at a cost of 0.
  [[nodiscard]] long total() const { return total_; }
  /// These convert between a size and the value that the objective measures.
  [[nodiscard]] long value_at(long size) const;
  [[nodiscard]] long size_at(long value) const;

  /// Lowers the upper bound to that of the linear relaxation.
  void relax(SearchBounds& bounds) const;
  /// One pass of local search, which adds its time to `bounds`. Returns a better placement, if it finds one.
  std::optional<Candidate> search(SearchBounds& bounds, std::uint64_t seed, Run& run);

  // The exact methods. Each returns a plan for deciding a size, or nothing if it does not apply.
  std::optional<DecisionPlan> by_sweep(long size, const Run& run);
  std::optional<DecisionPlan> by_search(long size);
  /// With `is_first`, no placement is known yet.
  std::optional<DecisionPlan> by_sat(long size, bool is_first, bool insists);

 private:
  void set_objective(const std::vector<pb::Term>& measured);
  [[nodiscard]] std::optional<GroupSquares> squares_in(const std::optional<pb::Values>& values) const;
  const std::shared_ptr<const pb::FrontierSpec>& frontier(bool is_reversed);

  const Problem& problem_;
  const ObjectiveSpec& spec_;
  Fingerprint job_;
  std::shared_ptr<const pb::PbFormula> formula_;
  pb::LinearObjective objective_;
  long total_ = 0;  // the sum of the objective's weights
  long base_ = 0;   // the value at a cost of 0
  std::optional<pb::WeightedLocalSearch> local_search_;
  std::map<bool, std::shared_ptr<const pb::FrontierSpec>> frontiers_;  // null if a sweep does not apply
};

}  // namespace truce
