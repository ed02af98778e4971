// Bounds and placements that theorems give for armies of rooks, bishops, kings and knights, with no search.
#pragma once

#include <optional>

#include "armies/army_board.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// Tightens both bounds where a theorem applies. If this thread's run stops, the bounds so far are kept.
void apply_theorems(const ArmyBoard& army_board, const Goal& goal, SearchBounds& bounds);

/// Returns bounds on equal armies, on a board of any size, if theorems give both a lower and an upper one.
std::optional<Bounds> bounds_by_theorem(const Board& board, const Piece& piece, int armies, const Run& run);

}  // namespace truce::armies
