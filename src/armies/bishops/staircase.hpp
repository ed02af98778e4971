// The staircase construction for equal armies of bishops, optimised by dynamic programming. Each colour is
// seen as rows and columns (half_board.hpp). In a staircase, each army takes a run of rows and a run of
// columns, with the armies in the same order in both, and stands where they cross. One army may stand on both
// colours. No larger armies are known on any board.
#pragma once

#include <vector>

#include "armies/army_board.hpp"

namespace truce::armies {

struct Staircase {
  /// The rows and columns of one colour that an army holds, as half-open ranges.
  struct Step {
    int army;
    int colour;
    long first_row, end_row, first_column, end_column;
  };

  long size = 0;
  std::vector<Step> steps;

  [[nodiscard]] ArmySquares camps(const Board& board, int armies) const;
  /// The size of the armies on a real board, if the cuts of a staircase on triangles keep their shares of the
  /// side.
  [[nodiscard]] long size_if_stretched(long from_side, long side, int armies) const;
};

/// Finds the largest staircase with a size from `least` to `most`. It takes time in proportion to the side
/// for up to three armies, and to its square for more. If this thread's run stops, it returns the best yet.
Staircase best_staircase(long side, int armies, long least, long most);

/// The same where each colour is a smooth triangle, as in the limit. Its size is twice the area. It throws
/// Halt if the run stops.
Staircase best_staircase_on_triangles(long side, int armies);

}  // namespace truce::armies
