// Bounds and placements that theorems give for armies of rooks, bishops, kings and knights, with no search.
#pragma once

#include "armies/army_board.hpp"

namespace truce::armies {

/// Tightens both bounds where a theorem applies. If this thread's run stops, the bounds so far are kept.
void apply_theorems(const ArmyBoard& army_board, const Goal& goal, SearchBounds& bounds);

}  // namespace truce::armies
