// A pool of Lagrangian lower bounds on the cost that is still to come after a state of a sweep.
//
// Any set of duals (duals.hpp) gives such a bound, as a sum of one amount for each field of the state. No one
// set is good for every state, so many are kept, and the best bound counts. New sets are found by solving the
// relaxation for states that the old sets fail to prune.
#pragma once

#include <array>
#include <cstdint>

#include "pb/duals.hpp"
#include "pb/frontier_spec.hpp"

namespace truce::pb {

class DualBoundPool {
 public:
  /// The charges are in the variable order of `frontier`, which must outlive the pool.
  DualBoundPool(const FrontierSpec& frontier, const std::vector<long>& charges);

  /// Bounds are in the units of this relaxation.
  [[nodiscard]] const Relaxation& relaxation() const { return relaxation_; }

  /// Prepares to bound the states before this step.
  void look_from(int step);
  long bound(const Word* state);
  /// Finds duals that suit this state. They replace the set that has lately been of least use.
  void learn_from(const Word* state);

 private:
  static constexpr int sets = 64;
  using Lanes = std::array<std::int32_t, sets>;  // an amount for each set of duals

  // The fields within a few neighbouring bits of the state, with an amount for each value of those bits.
  struct Window {
    Field bits;
    std::vector<FrontierSpec::Open> constraints;
    std::vector<Lanes> amounts;
  };

  void keep(int set, const Duals& duals);
  void fill(int first_set, int end_set);

  const FrontierSpec& frontier_;
  Relaxation relaxation_;
  int step_ = 0;
  std::vector<Lanes> duals_;  // of each constraint
  std::vector<Lanes> rests_;  // before each step, the bound's share from later variables and constraints
  std::vector<Window> windows_;
  std::array<std::uint64_t, sets> uses_{};
  std::uint64_t calls_ = 0;
};

}  // namespace truce::pb
