// The exhaustive search for armies that pay little for the moves.
#pragma once

#include "armies/moves/move_board.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// Armies of this size that pay at most `limit`, which is at most 30000. It stops at about `most` of them,
/// and gives none only if there is none. Of an army and its mirror images it may give just one.
std::vector<Camp> cheap_armies(const MoveBoard& board, const MovePrices<int>& prices, int size, int limit,
                               std::size_t most, Run& run);

}  // namespace truce::armies
