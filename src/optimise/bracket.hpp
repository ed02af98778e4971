// How far the search for the largest armies has come, and its form in a checkpoint or a part file.
#pragma once

#include "optimise/armies/lower/constructions.hpp"
#include "optimise/armies/upper/counting.hpp"

namespace truce::armies {

struct Standing {
  Candidate best;  ///< its armies may be larger than they need be
  int lower = -1;  ///< the size that `best` reaches; -1 until the armies of given size are seen to fit
  UpperBound upper;
  std::uint64_t passes = 0;  ///< of annealing
  long annealed_micros = 0;  ///< nominal, so the same on every machine
  bool is_ahead = false;     ///< whether this part has found what the other parts do not know of

  /// Whether the bounds have met, or show that the size is below `from` or at least `to`.
  [[nodiscard]] bool settles(int from, int to) const {
    return lower >= std::min(upper.size, to) || upper.size < from;
  }

  /// Takes the bound if it is lower.
  void tighten(const UpperBound& bound) { upper = bound.size < upper.size ? bound : upper; }
  /// Takes the placement if it is better.
  void offer(const Goal& goal, Candidate candidate);

  [[nodiscard]] std::string text() const;
  /// Takes what is better in the text of another standing. Throws InputError if it does not suit the arena.
  void join(const std::string& text, const Arena& arena, const Goal& goal);
};

}  // namespace truce::armies
