// What the cells of a table of equal armies learn from each other.
#pragma once

#include <vector>

#include "optimise/armies/largest_armies.hpp"

namespace truce::armies {

/// The cells must have one piece, and boards that differ only in size.
class SolvedCells {
 public:
  void record(const Board& board, const Bracket& bracket);
  /// What the cells so far imply for this one.
  [[nodiscard]] Hints hints_for(const Board& board, int armies) const;

 private:
  struct Solved {
    long rows;
    long columns;
    ArmySquares camps;
    int lower;
    int upper;
  };
  std::vector<Solved> entries_;
};

}  // namespace truce::armies
