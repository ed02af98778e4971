// Branch and cut: a search tree whose nodes are bounded by the linear relaxation.
//
// The root is tightened by cuts. A node is dropped only by propagation or by a bound in integers
// (dual_bound.hpp), and a solution counts only if it satisfies the formula. Floating point only steers. The
// variable to branch on is chosen by reliability branching (Achterberg, Koch and Martin, 2005). If symmetries
// keep a node, its second branch rules out the variable's whole orbit (Ostrowski and others, 2011).
//
// The search can be stopped at any tick, and then goes on where it was.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "ilp/symmetry.hpp"
#include "ilp/tightened.hpp"
#include "plan/cost.hpp"
#include "run/fingerprint.hpp"

namespace truce::ilp {

class BranchAndCut {
 public:
  /// The problem must outlive this object.
  BranchAndCut(const pb::Minimisation& problem, bool uses_symmetry)
      : BranchAndCut(problem, uses_symmetry, nullptr) {}

  /// Searches depth-first and without symmetry, and writes the tree. Returns false if it meets a solution.
  /// The formula must be linear, with no implied constraints.
  static bool refute(const pb::Minimisation& problem, long budget, std::ostream& out, const Run& run);

  /// Only solutions that cost at most this are sought from now on. It never rises.
  void set_budget(long most_cost);
  [[nodiscard]] long budget() const { return budget_; }
  /// No solution costs less. It is above the budget once the search is over.
  [[nodiscard]] long least_cost() const;
  [[nodiscard]] bool is_over() const { return least_cost() > budget_; }

  /// Searches until it finds a solution, which lowers the budget, or until `least_cost` is above `enough`. It
  /// begins no node after this much work.
  std::optional<pb::Values> search(long enough, const Run& run, Ticks work = unlimited_ticks);
  /// Finds any solution within the budget, as a job of many parts (run/parts.hpp). It must be the first
  /// search.
  std::optional<pb::Values> search_in_parts(Fingerprint job, Run& run);

  /// The nominal seconds that it has taken, and a guess at those that it needs to pass `enough`.
  [[nodiscard]] double seconds_spent() const { return seconds_in(spent_); }
  [[nodiscard]] double seconds_left(long enough) const;

  // These let copies of a tree share its nodes. The root must have been split.
  /// The nodes that wait, and might have a solution that costs `enough` or less.
  [[nodiscard]] long open_nodes(long enough) const;
  /// Call it before making them. Each will keep its share of the memory.
  void expect_copies(int copies);
  void drop_nodes();
  /// Passes every second one of those nodes to a copy.
  void give_half_to(BranchAndCut& other, long enough);
  /// Tells the other copies what its branches have gained since it last did so.
  void teach(std::deque<BranchAndCut>& copies);

 private:
  // The literals that a node adds to those of its parent. The first few are chosen, and the rest follow.
  struct Path {
    std::shared_ptr<const Path> parent;
    std::vector<Literal> literals;
    std::size_t chosen;
  };
  struct Node {
    std::shared_ptr<const Path> path{};
    long least_cost = 0;
    double estimate = 0;  // the cost of its parent's relaxation
    bool may_be_symmetric = false;
    std::shared_ptr<const Simplex::Basis> basis{};
    Literal branch = pb::never;  // the literal that it chose
    double distance = 0;         // that the literal was from true
    long number = 0;
  };
  // The mean rise in cost when a literal is made true, for a distance of 1.
  struct PseudoCost {
    double total = 0;
    int count = 0;
  };
  struct Choice {
    Literal literal = pb::never;
    bool is_forced = false;  // its negation is refuted
  };
  static bool comes_later(const Node& a, const Node& b);

  BranchAndCut(const pb::Minimisation& problem, bool uses_symmetry, TreeLog* log);
  void log_weights(const DualBound& bound) const;

  bool enter(const Node& node);
  std::optional<pb::Values> process(const Run& run);
  [[nodiscard]] std::optional<pb::Values> solution_from(pb::Values values) const;
  void note_cost(double cost);
  bool add_rows(const std::vector<double>& point, double cost, int round);
  bool tighten_root(double cost);
  std::vector<int> find_orbits();
  Choice choose(const std::vector<double>& point, double cost, const std::vector<int>& orbits,
                const Run& run);
  std::optional<double> probe(Literal literal, const Simplex::Basis& basis, const Run& run);
  void learn(Literal literal, double distance, double gain);
  void add_rise(Literal literal, double rise);
  [[nodiscard]] double expected_gain(Literal literal, double distance) const;
  void branch(Literal literal, const std::vector<int>& orbits, std::span<const double> point, double cost);
  bool infer(std::vector<Literal> literals);
  void next_node();

  const pb::Minimisation& problem_;
  TreeLog* log_;  // or null
  std::shared_ptr<const pb::OccurrenceLists> index_;
  std::shared_ptr<const Symmetries> symmetries_;
  pb::Propagator propagator_;
  std::size_t root_mark_ = 0;
  TightenedRelaxation relaxation_;
  long budget_;

  std::optional<Node> current_;
  std::vector<Node> open_;  // a heap, without the current node
  std::size_t copies_ = 1;
  std::size_t common_basis_ = 0;  // a basis of up to this length is of rows that all the copies have
  long nodes_ = 0;
  long plunges_ = 0;
  bool has_solution_ = false;
  std::vector<double> root_costs_;  // after each round of cuts

  std::vector<double> priorities_;  // of each variable, for branching
  std::vector<PseudoCost> pseudo_costs_;
  std::vector<std::pair<Literal, double>> lessons_;  // the rises of which the other copies have not been told
  std::array<PseudoCost, 2> mean_pseudo_costs_{};    // of the positive and the negative literals
  std::array<PseudoCost, 2> mean_gains_{};  // the same for the branches taken, whatever their distance
  Ticks spent_ = 0;
  Ticks spent_probing_ = 0;
  Ticks spent_on_symmetry_ = 0;
  Ticks spent_at_root_ = 0;
};

}  // namespace truce::ilp
