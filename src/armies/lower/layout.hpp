// Equal armies of a short-range piece in blocks, on a plain rectangle of any size (Theorem 9 of
// docs/proofs.md).
//
// The squares are cut row by row into strips, and each strip column by column into zones, one for each army.
// A cut may fall within a line, so the zones can be balanced to the last square. An army takes those squares
// of its zone that have no move to or from an earlier zone.
#pragma once

#include <optional>

#include "armies/army_board.hpp"

namespace truce::armies {

class Layout {
 public:
  /// The best that it finds, in a time that grows only as the logarithm of the sides. Nothing if the board or
  /// the piece does not suit it.
  static std::optional<Layout> best_for(const Board& board, const Piece& piece, int armies);

  /// Each army has at least this many pieces, by an exact count.
  [[nodiscard]] long size() const { return size_; }
  /// The board must be small.
  [[nodiscard]] ArmySquares camps() const;

 private:
  struct Step {
    long down;
    long across;
    friend auto operator<=>(const Step&, const Step&) = default;
  };
  // The strip is a range of the board's squares, taken by rows. The zone is a range of the squares in the
  // strip's rows, taken by columns.
  struct Zone {
    long strip_start = 0;
    long strip_end = 0;
    long start = 0;
    long end = 0;
  };

  Layout(const Board& board, std::vector<Step> steps, bool is_turned);
  [[nodiscard]] std::pair<long, long> rows_of(const Zone& zone) const;
  [[nodiscard]] bool is_in_camp(const Zone& zone, long row, long column) const;
  [[nodiscard]] long pieces_in(const Zone& zone) const;
  long fill_strip(Zone zone, int armies, long size, std::vector<Zone>& zones) const;
  bool reach(const std::vector<int>& strips, long size);

  // If the board is turned over its diagonal, so is all of this.
  bool is_turned_;
  long rows_;
  long columns_;
  std::vector<Step> steps_;  // from a square to its rivals
  std::vector<Zone> zones_;
  long size_ = 0;
};

/// The least g for which blocks give each army n^2/armies - g*n - O(1) pieces on n by n.
Rational loss_of_blocks(const Piece& piece, int armies);

}  // namespace truce::armies
