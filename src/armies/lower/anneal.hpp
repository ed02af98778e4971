// Simulated annealing for large armies. It makes random changes to a placement, and accepts a change for the
// worse with a chance that falls with the temperature. A colour here is the number of an army. One run from
// hot to cold is a pass, and its result depends only on its arguments, unless the run stops.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "armies/army_board.hpp"
#include "base/index_set.hpp"
#include "base/random.hpp"
#include "plan/cost.hpp"
#include "run/run.hpp"

namespace truce::armies {

struct Pass {
  const ArmyBoard& army_board;
  const Goal& goal;
  const ArmySquares& start;
  int enough;          ///< the size at which to stop
  double work;         ///< about the seconds to spend
  double temperature;  ///< at the start, in pieces; it falls as the pass goes on
  double balance;      ///< how much more a piece is worth for each one that its army is behind
  Random random;
};

/// Anneals by giving one square at a time to an army, and removing the enemies that conflict with it.
/// `pass.army_board.graph` must be present.
ArmySquares anneal_squares(Pass pass, const Run& run);

/// Anneals by giving whole lines to armies. A square belongs to an army that holds all the lines through it.
/// The piece must have no moves but those along its lines.
ArmySquares anneal_lines(Pass pass, const Run& run);

/// This is not annealing, but a search for armies with one piece more than those of `pass.start`, in which
/// all but one army are compact blocks. It returns empty armies if it finds none.
ArmySquares pack_small_blocks(Pass pass, const Run& run);
bool suits_small_blocks(const ArmyBoard& army_board, const Goal& goal);

/// The state of an annealer: the current colouring, the gain from changing it, and the best colouring so far.
class Colouring {
 public:
  static constexpr int empty = -1;

  explicit Colouring(const Pass& pass);

  [[nodiscard]] int operator[](int square) const { return colours_[square]; }

  /// The gain from changing an army's size. The reward is concave, so the smaller armies count for more.
  [[nodiscard]] double gain(int army, int change) const {
    const double lead = surplus_[army] + 0.5 * change - total_surplus_ * per_army_;
    return change * std::clamp(1 - balance_ * lead, 0.02, 3.0);
  }

  void set(int square, int colour);
  /// Remembers the colouring if it is the best yet. Call it only when no piece attacks an enemy.
  void note() {
    if (short_armies_ == 0) record();
  }
  [[nodiscard]] bool is_enough() const { return target_ > enough_; }
  [[nodiscard]] ArmySquares best() const;

 private:
  void record();
  void change_surplus(int army, int change);

  const Goal& goal_;
  int enough_;
  double balance_;
  double per_army_;
  int target_ = 0;            // one more than the best size so far
  std::vector<int> surplus_;  // each army's pieces, less those that it needs to reach the target
  int total_surplus_ = 0;
  int short_armies_ = 0;
  std::vector<int> colours_;
  std::vector<int> best_;
  IndexSet changed_;  // the squares where `best_` may differ from `colours_`
};

/// Calls `step(temperature)` this many times, as the temperature falls.
template <class Step>
void cool(const Pass& pass, double steps, const Colouring& colouring, const Run& run, Step step) {
  const auto stages = static_cast<long>(std::max(20.0, steps / 2000));
  for (long stage = 0; stage < stages && !run.should_stop(); ++stage) {
    Budget::charge(ticks_in(pass.work / static_cast<double>(stages)));
    const double temperature =
        pass.temperature * (1 - 0.8 * static_cast<double>(stage) / static_cast<double>(stages));
    for (auto i = static_cast<int>(steps / static_cast<double>(stages)); i >= 0; --i) {
      if (colouring.is_enough()) return;
      step(temperature);
    }
  }
}

/// Metropolis's rule: a gain is always accepted, and a loss with the chance exp(gain / temperature), which is
/// taken as 0 when it is tiny.
inline bool accepts(double gain, double temperature, Random& random) {
  return gain >= 0 || (gain > -12 * temperature && random.share() < std::exp(gain / temperature));
}

}  // namespace truce::armies
