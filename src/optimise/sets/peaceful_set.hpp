// Maximum independent sets of an attack graph: the most new pieces that are at peace with each other and with
// the board's fixed pieces. These are the quick bounds and placements that BestPlacement has for that case.
#pragma once

#include <optional>
#include <vector>

#include "engines/sets/methods.hpp"
#include "optimise/objective.hpp"

namespace truce {

/// Roughly the seconds in which matchings, patterns and local search settle a board, if they do.
double quick_search_seconds(const Board& board);

/// The members are those of an Objective. The board must pass `Board::is_small`, and its fixed pieces must
/// not attack each other.
class PeacefulSets {
 public:
  /// Keeps references to all three.
  PeacefulSets(const Board& board, const Piece& piece, const SearchOptions& options)
      : board_(board), piece_(piece), options_(options) {}

  [[nodiscard]] SearchBounds first_bounds() const;
  void start(SearchBounds& bounds, const Run& run) const;
  /// Returns whether a pattern has made the bounds meet.
  bool apply_patterns(SearchBounds& bounds, const Run& run) const;
  void search(SearchBounds& bounds, long steps, const Run& run) const;

 private:
  void try_torus(SearchBounds& bounds) const;
  void cover(SearchBounds& bounds) const;

  const Board& board_;
  const Piece& piece_;
  const SearchOptions& options_;
};

}  // namespace truce
