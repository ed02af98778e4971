// `-k max`: the largest number of pieces whose count is not 0.
#pragma once

#include "count/burnside.hpp"

namespace truce {

/// What the size is wanted for. It is not worth a long search if the count that needs it is out of reach.
enum class Purpose { to_count, to_place };

/// The most pieces that a placement has, apart from fixed ones, or 0 if there is no placement. The query must
/// have one group. Throws Halt if the answer cannot be proved within the run's limits.
long largest_size(const Query& query, Planner& planner, const Run& parent,
                  Purpose purpose = Purpose::to_count);

}  // namespace truce
