// Finds prices on the moves by a linear programme, in floating point. Its constraints are that each army
// found so far pays at least 1. It keeps the total just below the number of armies, and uses what freedom is
// left to raise the least that an army pays without its shares, since that is what shortens the exhaustive
// search.
#pragma once

#include "armies/moves/move_board.hpp"
#include "base/random.hpp"
#include "ilp/clp.hpp"

namespace truce::armies {

class MoveTuner {
 public:
  /// The board must outlive this object.
  MoveTuner(const MoveBoard& board, int armies, int size, const Run& run);

  /// Goes on until local search finds no cheap army. Returns false if no prices seem to rule the armies out.
  bool tune();
  /// Adds armies that turned out to be cheap.
  void add(const std::vector<Camp>& camps);
  /// Whole numbers, with about this much for each army.
  [[nodiscard]] MovePrices<int> prices(int for_an_army) const;

 private:
  using Row = std::vector<double>;  // a factor for each variable

  [[nodiscard]] MovePrices<double> prices_at(const Row& point) const;
  [[nodiscard]] Row payment_of(const Camp& camp, bool with_shares) const;
  bool add_if_cheap(const Camp& camp, bool with_shares);
  void solve();
  [[nodiscard]] double total() const;

  const MoveBoard& board_;
  const int armies_;
  const int size_;
  const Run& run_;
  // The variables are the parts of the prices, up to symmetry; then the least that is paid without shares;
  // and then the excess of the total.
  MovePrices<int> variable_of_;  // or -1
  Row uses_;                     // the parts that each variable stands for
  ilp::Simplex simplex_;
  Row point_;
  std::vector<Camp> camps_;  // of each row after the first
  std::vector<int> idle_;    // the rounds for which each has been slack
  Random random_;            // a double check has another seed, and so other prices
};

}  // namespace truce::armies
