// Resolves `-k max` and `-k min`: the largest or least number of pieces whose count is not 0.
#pragma once

#include "count/burnside.hpp"

namespace truce {

/// What the size is wanted for. A long search is wasted if the count that needs the size is out of reach.
enum class Purpose { to_count, to_place };

/// The most or the fewest new pieces that a placement has in the query's open group, or 0 if there is no
/// placement. Weights play no part. Throws Halt if the answer cannot be proved within the run's limits.
long open_size(const Query& query, Planner& planner, const Run& parent, Purpose purpose = Purpose::to_count);

}  // namespace truce
