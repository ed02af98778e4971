// The least that an army pays for the moves that it stands on, from any row down. It is a sweep from the last
// row up.
#pragma once

#include <cstdint>

#include "armies/moves/move_board.hpp"
#include "plan/cost.hpp"

namespace truce::armies {

/// A filling of a row has a bit for each column. A state is the fillings of as many rows as a move spans,
/// with the lowest row in the lowest bits. A move belongs to the row of its lower end.
class PriceTableByRows {
 public:
  static constexpr int unit_bits = 7;  ///< the table's prices are in units of 2 to this power, rounded down

  /// No price may pass 30000.
  PriceTableByRows(const MoveBoard& board, const MovePrices<int>& prices, int size, const Run& run);
  static Cost cost_of(const MoveBoard& board, int size);
  /// The bits of a filling. Narrow rows are padded, so that vectors fit.
  static int width_of(const MoveBoard& board) { return std::max(6, board.columns); }

  /// The most of the army that may be in this row and below. If the board can be flipped, the army is taken
  /// to have at most half of its pieces below the middle.
  [[nodiscard]] int most_from(int row) const { return most_from_[row]; }
  /// For each filling of a row, the least price of the moves from that row down, but for its own longest
  /// ones. `pieces` stand from that row down, and `above` has the rest of the state. There must be room for
  /// the army's other pieces above.
  [[nodiscard]] const std::uint8_t* fillings(int row, int pieces, std::size_t above) const {
    return &tables_[row][(pieces - fewest_from(row)) * states_at(row) + (above << width_)];
  }

  /// The price of the row's moves from the row `down` above it, as a constant and a price for each square of
  /// the row.
  struct Linear {
    int constant = 0;
    std::array<int, MoveBoard::most_width> by_column{};
  };
  void add_moves(int row, int down, unsigned upper_filling, Linear& sum) const;
  /// The price of the moves within a row.
  [[nodiscard]] int within(int row, unsigned filling) const { return within_[row][filling]; }

 private:
  [[nodiscard]] int fewest_from(int row) const { return std::max(0, size_ - row * board_.columns); }
  [[nodiscard]] std::size_t states_at(int row) const {
    return std::size_t{1} << width_ * std::min(row + 1, board_.reach());
  }
  void take_row(int row, std::size_t above, const std::uint16_t* below, std::vector<std::uint16_t>& prices);
  void pass_to_upper_row(int row, std::vector<std::uint16_t>& prices) const;

  const MoveBoard& board_;
  int size_;
  int width_;
  int spread_ = 0;              // the most columns that a longest move crosses
  std::size_t blocks_;          // of the prices of a state
  MovePrices<int> whole_;       // the price of each move, by its lower end and its step
  std::vector<unsigned> free_;  // in each row
  std::vector<std::vector<int>> within_;
  std::vector<int> most_from_;
  std::vector<std::vector<std::uint8_t>> tables_;
};

}  // namespace truce::armies
