// Counting for a query, by reducing it to the problems that methods solve.
#pragma once

#include <optional>

#include "count/planner.hpp"
#include "model/query.hpp"

namespace truce {

/// Nothing if no method applies. With a modulus, the counts are residues.
std::optional<Plan> plan_query(const Query& query, Planner& planner, const Run& run);

/// Thrown in place of starting work that is estimated to be out of reach.
struct Declined : Halt {
  std::optional<Cost> cost;  ///< nothing if no method applies
};

/// Throws Declined unless there is a plan, and it is within reach or the run is forced.
void require_reach(const std::optional<Plan>& plan, const Run& run);

struct Counted {
  Tally tally;
  MethodNames method;
};

/// Plans the query and, unless that is declined, counts it. `method` learns the plan even if that does not
/// finish.
Counted count_query(const Query& query, Planner& planner, Run& run, std::string* method = nullptr);

}  // namespace truce
