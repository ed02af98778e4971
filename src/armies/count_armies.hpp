// Exact counts of the placements of peaceful armies.
#pragma once

#include "armies/army_board.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// Counts the placements of armies of exactly these sizes. The armies are told apart, unless `up_to_symmetry`
/// is set: then placements that differ by a symmetry of the board or a swap of equal armies count as one.
/// Throws Halt if the board is too large or the run stops.
Integer count_placements(const ArmyBoard& army_board, Sizes sizes, bool up_to_symmetry, Run& run);

}  // namespace truce::armies
