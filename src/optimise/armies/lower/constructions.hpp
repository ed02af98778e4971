// Placements that are laid out directly. They are lower bounds, and the seeds of the annealer.
#pragma once

#include <string>
#include <vector>

#include "optimise/armies/arena.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// Those that suit the arena. If the run stops, the ones made so far.
std::vector<Candidate> constructions(const Arena& arena, const Goal& goal, const Run& run);

/// The largest equal armies among them. Throws Halt if the run stops.
ArmySquares best_construction(const Arena& arena, int armies, Run& run);

constexpr int longest_period = 16;

/// Armies that each take one cell of a square tile, or empty ones if none are found. For an arena with only
/// lines.
ArmySquares tiled_armies(const Arena& arena, int armies, int period);

/// A sketch of Ainley's two armies of queens: the squares of the first, in two pentagons.
std::vector<int> ainley_pentagons(const Board& board);

}  // namespace truce::armies
