// The best placement under any rules, in the form that the loop of optimise/optimise.hpp takes.
//
// The aim becomes a cost (pb/conditions.hpp), from 0 to some total. The loop makes a size large, so
// here a size is that total less the cost, and `value_at` turns it back into what was asked.
#pragma once

#include <map>
#include <memory>

#include "model/aim.hpp"
#include "optimise/objective.hpp"
#include "pb/course.hpp"
#include "pb/repair.hpp"

namespace truce {

std::vector<std::string> best_placement_method_names();

class BestPlacement final : public Objective {
 public:
  /// The sum of the weights' absolute values must be below 2 to this power.
  static constexpr int most_weight_bits = 60;

  /// Throws Halt if the board is too large for the rules.
  BestPlacement(Problem problem, Aim aim, SearchOptions wanted);

  [[nodiscard]] Fingerprint job() const override;
  [[nodiscard]] long size_of(const GroupSquares& groups) const override;
  [[nodiscard]] Bracket first_bracket() const override;
  void start(Bracket& bracket, Run& run) override;
  [[nodiscard]] bool can_search(const Bracket& bracket) const override;
  void search(Bracket& bracket, Run& run) override;
  [[nodiscard]] std::optional<Attempt> attempt(const Bracket& bracket, long size, const MethodFilter& may_use,
                                               const Run& run) override;
  void overran(const Attempt& attempt) override;
  [[nodiscard]] bool closes_from_above() const override { return true; }
  [[nodiscard]] std::string words_for(const Bracket& bracket) const override;
  [[nodiscard]] long value_at(long size) const override;

  [[nodiscard]] Placement placement_of(const GroupSquares& groups) const;
  /// The least and the greatest value that the optimum may have. The bracket must have a placement.
  [[nodiscard]] Bounds bounds_of(const Bracket& bracket) const;

  /// The exact methods. Each offers to find a placement whose cost is within the budget, or to show that
  /// there is none.
  using Prover = std::optional<Attempt> (BestPlacement::*)(const Bracket& bracket, long budget,
                                                           const Run& run);
  std::optional<Attempt> by_empty_lines(const Bracket& bracket, long budget, const Run& run);
  std::optional<Attempt> by_sweep(const Bracket& bracket, long budget, const Run& run);
  std::optional<Attempt> by_search(const Bracket& bracket, long budget, const Run& run);
  std::optional<Attempt> by_sat(const Bracket& bracket, long budget, const Run& run);

 private:
  void set_charges(const std::vector<conditions::Term>& measured);
  [[nodiscard]] long cost_of_value(long value) const;
  [[nodiscard]] bool counts_fewest_pieces() const;
  [[nodiscard]] GroupSquares squares_of(const Placement& placement) const;
  [[nodiscard]] std::optional<GroupSquares> squares_of(const std::optional<conditions::Values>& values) const;
  const std::shared_ptr<const conditions::Course>& course(bool is_reversed);

  Problem problem_;
  Aim aim_;
  std::shared_ptr<const conditions::Conditions> conditions_;
  conditions::Charges charges_;
  long total_ = 0;  // of the charges
  long base_ = 0;   // the value at a cost of 0
  bool is_timed_ = false;
  std::optional<conditions::Repair> repair_;
  std::map<bool, std::shared_ptr<const conditions::Course>> courses_;  // null if a sweep does not apply
  std::optional<long> swept_size_;        // the largest, once a sweep has found it
  std::map<std::string, double> errors_;  // the factors by which estimates were too low
};

}  // namespace truce
