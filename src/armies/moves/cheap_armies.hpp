// The exhaustive search for armies that pay little for the moves.
#pragma once

#include "armies/moves/move_board.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// Some armies of this size that pay at most `limit`, which is at most 30000. It gives none only if there is
/// none.
std::vector<Camp> cheap_armies(const MoveBoard& board, const MovePrices<int>& prices, int size, int limit,
                               Run& run);

}  // namespace truce::armies
