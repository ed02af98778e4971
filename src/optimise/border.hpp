// A bound for a large board, from the waste along its border.
//
// Give every constraint the same dual (pb/duals.hpp), the one that suits the middle of the board, where
// pieces can often be placed with no waste. Then take back the duals of the constraints near the border, and
// solve those exactly, by a sweep round the ring. Guichard (2004), and Goncalves, Pinlou, Rao and Thomasse
// (2011), bounded the domination number of the grid in this way.
#pragma once

#include <algorithm>
#include <optional>

#include "model/board.hpp"
#include "pb/formula.hpp"
#include "run/run.hpp"

namespace truce {

/// Whether each constraint asks for enough of a few sites, and those have a charge of 1.
bool suits_border_bound(const pb::Minimisation& problem, const Board& board);

/// No solution costs less than this. The problem must suit it. The ring is `depth` squares deep, and that
/// must be at most half of each side. More laps give a slightly better bound. Returns nothing if it cannot be
/// swept.
std::optional<long> least_cost_by_border(const pb::Minimisation& problem, const Board& board, int depth,
                                         int laps, Run& run);

/// Sweeps deeper and deeper rings, and predicts each from the last two. `best` is the cost of the best
/// solution.
class BorderSweeps {
 public:
  /// Keeps references to both.
  BorderSweeps(const pb::Minimisation& problem, const Board& board) : problem_(problem), board_(board) {}

  [[nodiscard]] long least_cost() const { return least_; }
  [[nodiscard]] double seconds_spent() const { return spent_; }
  /// It is infinite if there is no next ring.
  [[nodiscard]] double next_seconds(long best) const;
  /// Whether the next ring or two may reach that cost.
  [[nodiscard]] bool is_close_to(long best) const {
    return depth_ > first_depth && best - least_ <= std::max(3L, 2 * gain_);
  }
  void sweep_next(long best, Run& run);

 private:
  static constexpr int first_depth = 4;

  [[nodiscard]] int laps_for(long best) const { return best - least_ <= 2 ? 4 : 1; }

  const pb::Minimisation& problem_;
  const Board& board_;
  int depth_ = first_depth;  // of the next ring
  long least_ = 0;
  long gain_ = 0;
  double lap_seconds_ = 0;
  double growth_ = 1;
  double spent_ = 0;
};

}  // namespace truce
