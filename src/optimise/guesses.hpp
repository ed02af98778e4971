// Guesses at what good placements look like, from the board's geometry. They only guide the local search.
#pragma once

#include "heuristics/local_search.hpp"
#include "model/objective_spec.hpp"
#include "model/problem.hpp"

namespace truce {

/// Symmetric placements, riders on every other row and column, and periodic patterns. The formula's sites are
/// some of the problem's.
heuristics::Guesses guesses_for(const Problem& problem, const ObjectiveSpec& spec,
                                const pb::PbFormula& formula);

}  // namespace truce
