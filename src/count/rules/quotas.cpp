// If exact quotas for the rows or the columns fix the number of pieces, then the placements of
// that size are those of any size. A sweep counts those without keeping the size in its states.

#include "count/planner.hpp"
#include "rules/encode.hpp"

namespace truce {

// A puzzle with regions has few placements, and a second round of planning would only delay its search.
std::optional<Plan> plan_quotas(const Planning<Problem>& planning) {
  constexpr double worth_planning_again = 0.3;
  if (planning.to_beat < worth_planning_again || planning.problem.size_mode != SizeMode::exactly ||
      find_rule<Regions>(planning.problem.rules) != nullptr ||
      forced_size(planning.problem) != planning.problem.total_size())
    return std::nullopt;
  Problem problem = planning.problem;
  problem.size_mode = SizeMode::any;
  problem.sizes = {problem.board.open_area().get_si()};
  return planning.planner.plan_part(problem, planning.run);
}

}  // namespace truce
