// The linear relaxation of a minimisation, tightened by cutting planes. Constraints and cuts wait in a pool,
// and become rows only when they are violated.
#pragma once

#include <memory>
#include <unordered_set>

#include "ilp/clp.hpp"
#include "ilp/conflict_graph.hpp"
#include "ilp/tree_log.hpp"

namespace truce::ilp {

class TightenedRelaxation {
 public:
  /// If there is a log, every constraint that it makes is derived there.
  TightenedRelaxation(const pb::Minimisation& problem, TreeLog* log);

  struct Solution {
    DualBound bound;
    double cost;      ///< the solver's own figure, for choices only
    bool is_optimal;  ///< if so, `point` is the optimum of the rows
  };
  /// Solves it under the node's assignment. It may end early once the cost is above `most_cost`.
  Solution solve(const pb::Propagator& node, long most_cost, int most_iterations, const Run& run);
  [[nodiscard]] std::span<const double> point() const { return simplex_.point(); }

  // Each of these returns whether it added a row.
  /// Adds the constraints of the pool that `point` violates most.
  bool add_from_pool();
  /// Adds new cuts. They hold for every solution whose cost is at most `most_cost`.
  bool add_cuts(long most_cost);
  /// Adds constraints that every solution satisfies.
  void add(std::vector<Constraint> rows);
  /// Returns to the pool the rows that play no part at `point`. Earlier bases are then of no use.
  void drop_slack_rows();
  /// The same for all that `add_cuts` made, which are then forgotten.
  void drop_cuts();

  [[nodiscard]] Simplex::Basis basis() const { return simplex_.basis(); }
  void set_basis(const Simplex::Basis& basis) { simplex_.set_basis(basis); }
  [[nodiscard]] const std::vector<Constraint>& rows() const { return rows_; }

 private:
  bool add_best(std::vector<Constraint>& candidates, std::size_t most, double least_depth);

  std::vector<Constraint> take_rows(const std::function<bool(int)>& is_taken);

  const pb::Minimisation& problem_;
  TreeLog* log_;
  std::vector<Constraint> pool_;
  std::shared_ptr<ConflictGraph> conflicts_;
  Simplex simplex_;
  std::vector<Constraint> rows_;
  std::unordered_set<Constraint, pb::ConstraintHash> cuts_;
  std::size_t kept_rows_ = 0;          // this many at the start are never dropped
  std::vector<std::uint8_t> is_true_;  // for each literal, as the solver was last told
};

}  // namespace truce::ilp
