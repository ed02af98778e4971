// What the cells of a table of equal armies learn from each other.
#pragma once

#include <vector>

#include "optimise/armies/solve.hpp"

namespace truce::armies {

/// The cells must have one piece, and boards that differ only in size.
class Table {
 public:
  void record(const Board& board, const Standing& standing);
  /// Adds what the cells so far imply for this one.
  void inform(const Board& board, int armies, Request& request) const;

 private:
  struct Entry {
    long rows;
    long columns;
    Camps camps;
    int lower;
    int upper;
  };
  std::vector<Entry> entries_;
};

}  // namespace truce::armies
