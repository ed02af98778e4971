// A few placements of peaceful pieces, where walking through them in order would never reach the first.
//
// It tries what `max` does, a greedy set and then swaps from random starts, and takes k of the pieces. Where
// those fail it asks a SAT solver, which can also tell that no placement is left.
#pragma once

#include <memory>
#include <optional>

#include "base/random.hpp"
#include "model/problem_forms.hpp"
#include "sat/solver.hpp"

namespace truce {

class Seeker {
 public:
  static bool applies(const PairProblem& problem);

  /// Keeps references to both.
  Seeker(const PairProblem& problem, const Run& run) : problem_(problem), run_(run) {}

  /// A placement, perhaps one that it gave before; nothing if it finds none with this much effort, from 1.
  std::optional<Placement> next(int effort);
  /// Tells it that its last placement was not new.
  void note_repeat() {
    ++repeats_;
    pool_.clear();
  }
  /// Whether it has given every placement.
  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }

 private:
  std::optional<std::vector<int>> by_swaps(int effort);
  std::optional<std::vector<int>> by_sat(int effort);
  sat::Cnf encode();

  const PairProblem& problem_;
  const Run& run_;
  Random random_{0};
  bool has_tried_greed_ = false;
  std::vector<int> pool_;  // a peaceful set to take k pieces of
  int repeats_ = 0;
  int effort_past_swaps_ = 0;     // the most at which they failed
  std::vector<int> variable_at_;  // of each square, or 0
  std::unique_ptr<sat::Models> models_;
  bool is_exhausted_ = false;
};

}  // namespace truce
