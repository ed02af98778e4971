// `-k max`: the largest number of pieces whose count is not 0.
#pragma once

#include "count/query.hpp"

namespace truce {

/// The most new pieces of the query's one group that a placement has; 0 if there is no placement at all.
/// Throws Halt if that cannot be proved within the run's limits.
std::int64_t largest_size(const Query& query, Planner& planner, const Run& parent);

}  // namespace truce
