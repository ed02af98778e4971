// Explicit constructions of peaceful armies. They give lower bounds, and starting points for annealing.
#pragma once

#include <string>
#include <vector>

#include "armies/army_board.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// Returns the constructions that suit the piece and the board, or those made so far if the run stops.
std::vector<Candidate> constructions(const ArmyBoard& army_board, const Goal& goal, const Run& run);

/// Returns the few constructions whose sizes follow from a formula, so that each takes one pass over the
/// board. It leaves out any that plainly cannot exceed `to_beat`.
std::vector<Candidate> closed_forms(const ArmyBoard& army_board, const Goal& goal, long to_beat);

/// The largest equal armies that any construction gives. Throws Halt if the run stops.
ArmySquares best_construction(const ArmyBoard& army_board, int armies, Run& run);

constexpr int longest_period = 16;

/// Repeats a square tile of side `period` over the board, and gives each army all the copies of one of its
/// cells. Returns empty armies if it finds no cells at peace. The piece must have no moves but those along
/// its lines.
ArmySquares tiled_armies(const ArmyBoard& army_board, int armies, int period);

}  // namespace truce::armies
