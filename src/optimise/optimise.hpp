// The one loop that finds a largest size, for `max` and `armies` alike. Local search raises the lower bound,
// exact methods refute the size above it, and each runs when it is worth its time.
#pragma once

#include "optimise/objective.hpp"

namespace truce {

/// The bounds when they meet, when they settle what the options want, or when the run stops.
Bracket optimise(Objective& objective, Run& run);

/// Refutes the size above the upper bound again, on a run for a second opinion, and returns the method.
/// Throws Halt if there is none or the run stops, and InternalError if that size turns out to fit.
MethodNames confirm_bound(Objective& objective, const Bracket& bracket, Run& run);

}  // namespace truce
