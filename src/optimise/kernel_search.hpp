// The search for a cheapest solution of a presolved problem (ilp/presolve.hpp), one component at a time. Each
// component has its own bounds, local search and search tree, which last from one call to the next.
#pragma once

#include <list>

#include "engines/sets/methods.hpp"
#include "heuristics/local_search.hpp"
#include "ilp/forest.hpp"
#include "ilp/presolve.hpp"

namespace truce {

class KernelSearch {
 public:
  using Guesser = std::function<heuristics::Guesses(const pb::PbFormula&)>;
  struct Options {
    ilp::Reductions reductions;
    bool is_rearranged;  ///< for --double-check: no symmetry is used, and graphs are numbered in reverse
    std::uint64_t seed;
    Guesser guesser;
  };

  /// The problem must outlive this object.
  KernelSearch(const pb::Minimisation& problem, Options options);

  /// No solution costs less, as `least_source` was the last to show. It is above the total charge if there is
  /// none.
  [[nodiscard]] long least_cost() const { return least_cost_; }
  [[nodiscard]] const std::string& least_source() const { return least_source_; }
  /// The best solution so far, if it costs less than any that has been offered or taken.
  std::optional<pb::Values> take_best();
  [[nodiscard]] const std::string& best_source() const { return best_source_; }
  /// Tells it of a solution that was found elsewhere.
  void offer(const pb::Values& solution);

  /// Solves the components that are flows, or are small.
  void settle_easy(const Run& run);
  /// Bounds each component that is an independent set by a cover of cliques.
  void bound_by_cliques();
  /// Bounds the components by the first-order method of pb/duals.hpp.
  void bound_by_prices();
  /// These two share about this many seconds among the components.
  void search_locally(double seconds, const Run& run);
  /// This is branch and cut, after prices on a large component. Returns false if neither can do more, until
  /// a better solution is known.
  bool relax(double seconds, const Run& run);
  /// A guess at what branch and cut still needs to decide this budget.
  [[nodiscard]] Cost cost_of_branch_and_cut(long budget) const;

  /// The graph of each open component with the size of its best independent set, if all are such problems.
  std::optional<std::vector<std::pair<const Graph*, long>>> independent_sets();

  // These return a solution within the budget, or nothing if there is none.
  std::optional<pb::Values> decide_by_branch_and_cut(long budget, const Fingerprint& job, Run& run);
  std::optional<pb::Values> decide_by_sets(long budget, FindLarger* find_larger, const char* method,
                                           Run& run);

 private:
  struct Component {
    const pb::Restriction& part;
    long least = 0;
    long cost = part.problem.objective.total() + 1;  // of `best`
    std::optional<pb::Values> best{};
    std::optional<pb::Minimisation> simpler{};  // for the local search
    std::optional<heuristics::LocalSearch> local_search{};
    std::optional<ilp::Forest> tree{};
    std::optional<double> fractionality{};        // of its relaxation, once it has been priced
    std::optional<std::optional<Graph>> graph{};  // once it has been looked for
  };
  using Improver = std::function<std::optional<pb::Values>(Component&, long budget)>;

  void raise(Component& component, long least, const char* source);
  void keep(Component& component, const pb::Values& solution, const char* source);
  void drop_solved();
  void price(Component& component);
  [[nodiscard]] static bool has_wide_gap(const Component& component);
  [[nodiscard]] static bool is_beyond_a_tree(const Component& component);
  [[nodiscard]] long budget_of(const Component& component, long whole_budget) const;
  [[nodiscard]] double share_of(const Component& component) const;
  std::optional<pb::Values> grow_tree(Component& component, long enough, const Run& run);
  const std::optional<Graph>& graph_of(Component& component) const;
  std::optional<pb::Values> decide(long budget, const Improver& improve, const char* method, const Run& run);
  [[nodiscard]] std::optional<pb::Values> best_within(long budget) const;

  const pb::Minimisation& problem_;
  const Options options_;
  const ilp::Kernel kernel_;
  std::list<Component> open_;
  double open_length_ = 0;
  pb::Values values_;  // of the sites of the components that have a solution
  long least_cost_;
  long known_cost_;  // of the best solution that has been offered or taken
  std::string least_source_;
  std::string best_source_ = "reductions";
};

}  // namespace truce
