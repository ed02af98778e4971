// The anytime optimisation loop that finds a largest size, for `max` and `armies` alike. Local search raises
// the lower bound by finding placements. An exact method then either reaches the next size or proves that it
// does not fit. Estimates of their times decide which runs next.
#pragma once

#include "optimise/objective.hpp"

namespace truce {

/// Narrows the bounds and returns them. It ends when they meet, when they settle what the options ask, when
/// the run stops, or when no method is left to try.
SearchBounds optimise(Objective& objective, Run& run);

/// For --plan: the bounds after one round of local search, in words, and the bids to decide the next size.
std::pair<std::string, std::vector<Bid>> first_offers(Objective& objective, Run& run);

/// For --double-check, proves once more that the size just above the upper bound does not fit, and returns
/// the method used. Throws Halt if no method applies or the run stops, and InternalError if that size does
/// fit.
MethodNames confirm_bound(Objective& objective, const SearchBounds& bounds, Run& run);

}  // namespace truce
