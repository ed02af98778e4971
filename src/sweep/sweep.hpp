#pragma once

#include "model/sites.hpp"
#include "sweep/script.hpp"

namespace truce {

// The problem's attacks must be pairwise, and its fixed pieces must not have too many.

/// The script that takes the sites in the best of a few orders.
sweep::Script narrowest_script(const PairProblem& problem, const SiteGraph& graph);

/// The script that takes the sites row by row.
sweep::Script script_by_rows(const PairProblem& problem);

}  // namespace truce
