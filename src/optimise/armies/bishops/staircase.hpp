// The best staircase of equal armies of bishops. On each colour the armies take runs of rows and runs of
// columns in the same order, and one army may stand on both colours. No larger armies are known on any board.
#pragma once

#include <vector>

#include "optimise/armies/arena.hpp"

namespace truce::armies {

struct Staircase {
  /// The rows and columns of one colour that an army holds, each from its first to before its end.
  struct Step {
    int army;
    int colour;
    long first_row, end_row, first_column, end_column;
  };

  long size = 0;
  std::vector<Step> steps;

  [[nodiscard]] ArmySquares camps(const Board& board, int armies) const;
};

/// It looks for a size from `least` to `most`. It takes time in proportion to the side for up to three
/// armies, and to its square for more. If the watched run stops, it gives the best so far.
Staircase best_staircase(long side, int armies, long least, long most);

}  // namespace truce::armies
