// Simulated annealing over any pseudo-Boolean formula. Its energy is the cost plus a price on the violation.
// It suits a fixed number of pieces, where the cost has many small steps.
#pragma once

#include <optional>

#include "base/ticks.hpp"
#include "heuristics/assignment.hpp"

namespace truce::heuristics {

/// Cools once, with a temperature and a price that it draws at random, and returns the cheapest solution that
/// it met within the budget. It ends early at a cost of `enough`, or if this thread's run stops.
std::optional<Values> anneal(Assignment& state, long budget, long enough, Ticks work, Random& random);

}  // namespace truce::heuristics
