// Equal armies of a short-range piece on a plain rectangle of any size: a floor plan, fitted to the squares
// (Theorem 9 of docs/proofs.md).
//
// The squares are cut row by row into strips, and each strip column by column into zones, one for each army.
// A cut may fall within a line, so the zones can be balanced to the last square. In each column, the zones
// before any one army's then fill some rows from the top. The army takes the squares of its zone that are too
// far down to have a move to or from those.
#pragma once

#include <optional>

#include "armies/army_board.hpp"
#include "armies/lower/floor_plan.hpp"

namespace truce::armies {

class Layout {
 public:
  static constexpr int most_area_bits = 61;
  static constexpr int most_steps = 64;  ///< of a piece, with the opposite of each

  /// The best that it finds, in a time that grows only with the logarithm of the sides. Nothing if the board
  /// or the piece does not suit it.
  static std::optional<Layout> best_for(const Board& board, const Piece& piece, int armies);

  /// Each army has at least this many pieces, by an exact count.
  [[nodiscard]] long size() const { return size_; }
  /// The board must be small.
  [[nodiscard]] ArmySquares camps() const;

 private:
  struct Step {
    long across;
    long down;
    friend auto operator<=>(const Step&, const Step&) = default;
  };
  struct Point {
    long column;
    long depth;  // positive if it points down
  };
  // The line below the first squares of the board, taken by rows, with points added.
  struct Seam {
    long squares = 0;
    std::vector<Point> points{};

    [[nodiscard]] long deepest(int sign) const;
  };
  struct Strip {
    Seam top;
    Seam bottom;
    long height = 1;  // no column of it has more rows
  };
  // A range of places in a strip, which has `height` places for each column. Those past the last row of the
  // column are not used.
  struct Zone {
    std::size_t strip;
    long start;
    long end;
  };
  struct Cutting {
    std::vector<Strip> strips;
    std::vector<Zone> zones;
  };

  Layout(const Board& board, std::vector<Step> steps, bool is_turned);
  [[nodiscard]] long rows_above(const Seam& seam, long column) const;
  [[nodiscard]] long rows_before(const Strip& strip, long place, long column) const;
  [[nodiscard]] std::pair<long, long> camp_in(const Strip& strip, const Zone& zone, long column) const;
  [[nodiscard]] long pieces_in(const Strip& strip, const Zone& zone) const;
  [[nodiscard]] long place_after(const Strip& strip, long place, long squares) const;
  long fill_strip(Cutting& cutting, int armies, long size) const;
  bool reach(const FloorPlan& plan, long size);
  void improve(const FloorPlan& plan, long missed);

  // If the board is turned over its diagonal, so is all of this.
  bool is_turned_;
  long rows_;
  long columns_;
  std::vector<Step> steps_;  // to the highest rival in each column nearby, or to the square itself
  Cutting cutting_;
  long size_ = 0;
};

}  // namespace truce::armies
