// Turns a problem into the input of the transfer-matrix sweep, which sweep.cpp explains.
#pragma once

#include "engines/sweep/counter_spec.hpp"
#include "model/sites.hpp"

namespace truce {

// Both functions need a problem in which blocking does not matter (`is_pairwise`), and whose fixed pieces do
// not already make more attacks than it allows.

/// The spec that takes the sites in the best of a few orders.
sweep::CounterSpec narrowest_spec(const PairProblem& problem, const SiteGraph& graph);

/// The spec that takes the sites row by row.
sweep::CounterSpec spec_by_rows(const PairProblem& problem);

}  // namespace truce
