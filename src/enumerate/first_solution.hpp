// Local search and SAT solving for a few placements of k non-attacking pieces, where a search in order would
// take too long to reach the first.
//
// Like the `max` command, it builds a large set of such pieces, first greedily and then by swapping pieces
// in and out. Any k of that set are a placement. If that fails it asks a SAT solver, which can also tell
// that no placement is left.
#pragma once

#include <memory>
#include <optional>

#include "base/random.hpp"
#include "model/problem_forms.hpp"
#include "sat/solver.hpp"

namespace truce {

class FirstSolutionFinder {
 public:
  static bool applies(const PairProblem& problem);

  /// Keeps references to both.
  FirstSolutionFinder(const PairProblem& problem, const Run& run) : problem_(problem), run_(run) {}

  /// A placement, perhaps a repeat, or nothing if none is found. `effort` is at least 1, and the work allowed
  /// is in proportion to it.
  std::optional<Placement> next(int effort);
  /// Records that the last placement was not new.
  void note_repeat() {
    ++repeats_;
    pool_.clear();
  }
  /// Whether every placement has been returned.
  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }

 private:
  std::optional<std::vector<int>> by_swaps(int effort);
  std::optional<std::vector<int>> by_sat(int effort);
  sat::Cnf encode();

  const PairProblem& problem_;
  const Run& run_;
  Random random_{0};
  bool has_begun_ = false;
  bool is_mostly_filled_ = false;
  bool has_tried_greed_ = false;
  std::vector<int> pool_;  // a non-attacking set from which to take k pieces
  int repeats_ = 0;
  int effort_past_swaps_ = 0;     // the greatest effort at which swapping has failed
  std::vector<int> variable_at_;  // of each square, or 0
  std::unique_ptr<sat::Models> models_;
  bool is_exhausted_ = false;
};

}  // namespace truce
