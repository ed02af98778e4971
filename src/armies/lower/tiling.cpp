// A periodic construction of armies. A square tile is repeated over the board, and each army takes all the
// copies of one of its cells. Five queens at peace on a torus of side 5 give five armies of N^2/25 in this
// way, which is as many as rooks could have. Where the tiles do not fill the board evenly, some cells have
// more copies than others, so we search for the fullest cells that share no line.

#include <algorithm>
#include <bitset>
#include <set>

#include "armies/lower/constructions.hpp"
#include "base/ticks.hpp"

namespace truce::armies {
namespace {

using TileCells = std::bitset<static_cast<std::size_t>(longest_period) * longest_period>;

class ArmyTile {
 public:
  ArmyTile(const ArmyBoard& army_board, int period)
      : squares_(static_cast<std::size_t>(period) * period), conflicts_(squares_.size()) {
    for (const int square : army_board.squares) {
      const Square at = army_board.board.square(square);
      squares_[at.row % period * period + at.column % period].push_back(square);
    }
    for (const LineFamily& family : army_board.families) {
      tick(8 * army_board.squares.size());
      std::vector<TileCells> on_line(family.lines);
      for (std::size_t cell = 0; cell < squares_.size(); ++cell) {
        for (const int square : squares_[cell]) on_line[family.line_at[square]].set(cell);
      }
      for (std::size_t cell = 0; cell < squares_.size(); ++cell) {
        for (const int square : squares_[cell]) conflicts_[cell] |= on_line[family.line_at[square]];
      }
    }
  }

  ArmySquares fullest(int armies) {
    std::set<std::size_t, std::greater<>> sizes;
    for (const std::vector<int>& cell : squares_) sizes.insert(std::max<std::size_t>(1, cell.size()));
    for (const std::size_t size : sizes) {
      TileCells open;
      for (std::size_t cell = 0; cell < squares_.size(); ++cell) open[cell] = squares_[cell].size() >= size;
      ArmySquares camps;
      steps_left_ = 20'000;
      if (choose(armies, open, 0, camps)) return camps;
    }
    return ArmySquares(armies);
  }

 private:
  bool choose(std::size_t armies, TileCells open, std::size_t from, ArmySquares& camps) {
    if (armies == 0) return true;
    tick(squares_.size());
    for (std::size_t cell = from; cell < squares_.size() && steps_left_ > 0; ++cell) {
      if (!open[cell]) continue;
      if (open.count() < armies) break;
      --steps_left_;
      open.reset(cell);
      if (!choose(armies - 1, open & ~conflicts_[cell], cell + 1, camps)) continue;
      camps.push_back(squares_[cell]);
      return true;
    }
    return false;
  }

  ArmySquares squares_;  // of each cell
  std::vector<TileCells> conflicts_;
  int steps_left_ = 0;
};

}  // namespace

ArmySquares tiled_armies(const ArmyBoard& army_board, int armies, int period) {
  return ArmyTile(army_board, period).fullest(armies);
}

}  // namespace truce::armies
