// Local search for armies that pay little for the moves. It proves nothing, and only feeds the tuning of the
// prices.
#pragma once

#include "armies/moves/move_board.hpp"
#include "base/random.hpp"

namespace truce::armies {

class BargainHunter {
 public:
  /// The board must outlive this object.
  BargainHunter(const MoveBoard& board, const MovePrices<double>& prices);

  /// The squares nearest to a random one, perhaps of one colour.
  [[nodiscard]] Camp any_block(int size, Random& random) const;
  /// A tabu search, which counts only the moves that the army stands on.
  [[nodiscard]] Camp without_shares(const Camp& start, Random& random) const;
  /// Simulated annealing, which counts its shares too.
  [[nodiscard]] Camp with_shares(Camp camp, Random& random) const;

 private:
  static constexpr int is_held = 256;
  struct Arc {
    int to;
    int back;  // the bit of the step from there
    int link;
  };

  const MoveBoard& board_;
  std::vector<int> squares_;  // the free ones
  std::vector<std::vector<Arc>> arcs_;
  std::vector<std::array<float, is_held + 1>>
      payments_;  // for each link, by the steps that lead to the army; or if it stands there
  double mean_price_ = 0;
};

}  // namespace truce::armies
