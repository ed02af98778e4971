// Unit propagation for pseudo-Boolean constraints: a partial assignment, kept closed under what each
// constraint forces by itself.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "pb/duals.hpp"

namespace truce::pb {

/// A formula, with the constraints in which each literal occurs. Threads may share one.
struct OccurrenceLists {
  struct Use {
    int constraint;
    long weight;
  };

  /// The last two constraints say that the cost is within the budget. Duals help to enforce its upper end.
  OccurrenceLists(const PbFormula& indexed, const LinearObjective& cost, Interval budget);

  const PbFormula& formula;
  /// Those of `all_constraints`, and then the budget's. Each has its heaviest terms first.
  std::vector<Constraint> constraints;
  std::vector<std::vector<Use>> uses;  ///< of each literal
  std::vector<long> charges;           ///< of each literal

  /// The cost of a solution is the dual bound (duals.hpp) plus its waste. A true literal wastes the excess of
  /// its reduced cost over its negation's, and a constraint wastes its dual for each unit past its degree.
  std::vector<long> wastes;
  std::vector<long> duals;
  long allowance = 0;  ///< the most waste within the budget

  [[nodiscard]] int budget_constraint() const { return static_cast<int>(constraints.size()) - 2; }
};

class Propagator {
 public:
  explicit Propagator(const OccurrenceLists& indexed);

  const OccurrenceLists& index;

  /// Makes the literal true, with all that follows. Returns false if that leaves no solution, after which
  /// only `undo` may be called.
  bool assume(Literal literal);
  bool assume(std::span<const Literal> literals);
  /// Propagates what the formula forces before any choice. It must come first, and returns as `assume` does.
  bool start();
  [[nodiscard]] std::size_t mark() const { return trail_.size(); }
  void undo(std::size_t mark);

  [[nodiscard]] bool is_true(Literal literal) const { return is_true_[literal] != 0; }
  [[nodiscard]] bool is_open(int variable) const {
    return !is_true(literal_of(variable)) && !is_true(literal_of(variable, false));
  }
  [[nodiscard]] int open_sites() const { return open_sites_; }
  /// Whether every constraint but the budget's holds already.
  [[nodiscard]] bool is_satisfied() const {
    return unmet_ == std::ranges::count_if(constraints_.end() - 2, constraints_.end(),
                                           [](const State& constraint) { return constraint.deficit > 0; });
  }
  [[nodiscard]] long cost() const { return cost_; }
  [[nodiscard]] Values values() const;

  /// The literal to try next. Some site must be open.
  [[nodiscard]] Literal choice() const;
  /// The steps that have been taken, as a measure of time that is the same on every machine.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  struct State {
    long slack;    // the weight that may yet turn false
    long deficit;  // the degree, less the true weight
    long demand;   // the deficit if every open variable were false
    long heaviest;
  };

  void set(Literal literal);
  bool propagate();
  [[nodiscard]] bool may_be_connected();

  std::vector<State> constraints_;
  std::vector<std::uint8_t> is_true_;
  std::vector<Literal> trail_;
  std::vector<int> tight_;  // constraints that may force a literal
  int unmet_ = 0;
  int open_sites_;
  long cost_ = 0;
  long waste_ = 0;
  bool has_failed_ = false;
  mutable std::uint64_t work_ = 0;
  std::uint64_t ticked_ = 0;  // the work that has been counted in ticks
};

}  // namespace truce::pb
