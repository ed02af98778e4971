// Carries bounds and placements from the solved cells of a table of equal armies to the later ones. The table
// has a cell for each board and each number of armies.
#pragma once

#include <vector>

#include "armies/largest_armies.hpp"

namespace truce::armies {

/// All the cells must be about the same piece.
class SolvedCells {
 public:
  void record(const Board& board, const SearchBounds& bounds);
  /// What the cells so far imply for this one.
  [[nodiscard]] Hints hints_for(const Board& board, int armies) const;

 private:
  struct Solved {
    Fingerprint board;
    bool is_plain;
    long rows;
    long columns;
    ArmySquares camps;
    long lower;
    long upper;
  };
  std::vector<Solved> entries_;
};

}  // namespace truce::armies
