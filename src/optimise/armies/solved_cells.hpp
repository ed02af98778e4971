// What the cells of a table of equal armies learn from each other.
#pragma once

#include <vector>

#include "optimise/armies/solve.hpp"

namespace truce::armies {

/// The cells must have one piece, and boards that differ only in size.
class SolvedCells {
 public:
  void record(const Board& board, const Standing& standing);
  /// Adds what the cells so far imply for this one.
  void inform(const Board& board, int armies, Request& request) const;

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
