// Placements that are laid out directly. They are lower bounds, and the seeds of the annealer.
#pragma once

#include <string>
#include <vector>

#include "optimise/armies/arena.hpp"
#include "run/run.hpp"

namespace truce::armies {

struct Candidate {
  Camps camps;  ///< at peace
  std::string source;
};

/// Those that suit the field. If the run stops, the ones made so far.
std::vector<Candidate> constructions(const Field& field, const Goal& goal, const Run& run);

/// The largest equal armies among them. Throws Halt if the run stops.
Camps best_construction(const Field& field, int armies, Run& run);

constexpr int longest_period = 16;

/// Armies that each take one cell of a square tile, or empty ones if none are found. For a field with only
/// lines.
Camps tiled_armies(const Field& field, int armies, int period);

/// A sketch of Ainley's two armies of queens: the squares of the first, in two pentagons.
std::vector<int> ainley_pentagons(const Board& board);

}  // namespace truce::armies
