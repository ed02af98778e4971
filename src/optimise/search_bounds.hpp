// The bounds and the best placement of a search for a largest size, and their saved form.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace truce {

/// The squares of each group of pieces: one group for a peaceful set, and one for each army.
using GroupSquares = std::vector<std::vector<int>>;

struct Candidate {
  GroupSquares groups;  ///< these keep the rules, and may have more pieces than are needed
  std::string source;
};

struct UpperBound {
  long size = 0;  ///< -1 if nothing fits at any size
  std::string source;
};

/// The largest size is from `lower` to `upper`.
struct SearchBounds {
  Candidate best;
  long lower = -1;  ///< the size that `best` reaches; -1 until anything is seen to fit
  UpperBound upper;
  std::uint64_t passes = 0;  ///< the passes of local search that have been made
  long searched_micros = 0;  ///< their estimated time, which is the same on every machine
  bool is_ahead = false;     ///< whether, under --part, this process found a placement the others lack

  /// Whether the bounds have met, or show that the size is below `from` or at least `to`.
  [[nodiscard]] bool settles(long from, long to) const {
    return lower >= std::min(upper.size, to) || upper.size < from;
  }
  [[nodiscard]] bool is_closed() const { return lower >= upper.size; }
  [[nodiscard]] double searched_seconds() const { return static_cast<double>(searched_micros) / 1'000'000; }

  /// Takes the bound if it is lower.
  void tighten(const UpperBound& bound) { upper = bound.size < upper.size ? bound : upper; }
  /// Takes the candidate, which reaches this size, if it is better or the first.
  void offer(long size, Candidate candidate);

  [[nodiscard]] std::string text() const;
  /// Reads back what `text` wrote, for this many groups on a board of this many squares. The text does not
  /// hold `lower`, so the caller must work that out. Throws InputError if the text is damaged.
  static SearchBounds parse(const std::string& text, std::size_t groups, int squares);
};

}  // namespace truce
