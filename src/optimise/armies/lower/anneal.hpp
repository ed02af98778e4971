// Simulated annealing for large armies. A pass is decided by its arguments alone, unless the run stops.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/index_set.hpp"
#include "base/random.hpp"
#include "optimise/armies/arena.hpp"
#include "plan/cost.hpp"
#include "run/run.hpp"

namespace truce::armies {

struct Pass {
  const Arena& arena;
  const Goal& goal;
  const ArmySquares& start;
  int enough;          ///< the size at which to stop
  double work;         ///< about the seconds to spend
  double temperature;  ///< at the start, in pieces; it falls as the pass goes on
  double balance;      ///< how much more a piece is worth for each one that its army is behind
  Random random;
};

/// Recolours a square and evicts the enemies that it attacks. Needs the arena's graph.
ArmySquares anneal_squares(Pass pass, const Run& run);

/// Recolours lines; a square belongs to an army that holds all its lines. For an arena with only lines.
ArmySquares anneal_lines(Pass pass, const Run& run);

/// No annealing, but a search for armies of one more than the start's, of which all but one are blocks. Gives
/// empty armies if it finds none.
ArmySquares pack_small_blocks(Pass pass, const Run& run);
bool suits_small_blocks(const Arena& arena, const Goal& goal);

/// The colouring that an annealer works on, what it is worth, and the best that it has been.
class Colouring {
 public:
  static constexpr int empty = -1;

  explicit Colouring(const Pass& pass);

  [[nodiscard]] int operator[](int square) const { return colours_[square]; }

  /// What it is worth to change an army's size. The reward is concave, so the smaller armies count for more.
  [[nodiscard]] double gain(int army, int change) const {
    const double lead = surplus_[army] + 0.5 * change - total_surplus_ * per_army_;
    return change * std::clamp(1 - balance_ * lead, 0.02, 3.0);
  }
  [[nodiscard]] int surplus(int army) const { return surplus_[army]; }

  void set(int square, int colour);
  /// Remembers the colouring if it is the best yet. Call it only at peace.
  void note() {
    if (short_armies_ == 0) record();
  }
  [[nodiscard]] bool is_enough() const { return aim_ > enough_; }
  [[nodiscard]] ArmySquares best() const { return camps_of(best_, goal_.armies()); }

 private:
  void record();
  void change_surplus(int army, int change);

  const Goal& goal_;
  int enough_;
  double balance_;
  double per_army_;
  int aim_ = 0;               // one more than the best size so far
  std::vector<int> surplus_;  // of each army, over its size at the aim
  int total_surplus_ = 0;
  int short_armies_ = 0;
  std::vector<int> colours_;
  std::vector<int> best_;
  IndexSet changed_;  // where the two may differ
};

/// Calls `step(temperature)` this many times, as the temperature falls.
template <class Step>
void cool(const Pass& pass, double steps, const Colouring& colouring, const Run& run, Step step) {
  const auto stages = static_cast<long>(std::max(20.0, steps / 2000));
  for (long stage = 0; stage < stages && !run.should_stop(); ++stage) {
    const double temperature =
        pass.temperature * (1 - 0.8 * static_cast<double>(stage) / static_cast<double>(stages));
    for (auto i = static_cast<int>(steps / static_cast<double>(stages)); i >= 0; --i) {
      if (colouring.is_enough()) return;
      step(temperature);
    }
  }
}

/// Metropolis's rule.
inline bool accepts(double gain, double temperature, Random& random) {
  return gain >= 0 || (gain > -12 * temperature && random.share() < std::exp(gain / temperature));
}

}  // namespace truce::armies
