// A count of 0 by the moment bound for riders on a torus, which is Theorem 8 of docs/proofs.md.

#include "model/bounds.hpp"
#include "plan/method.hpp"

namespace truce {

std::optional<Plan> plan_moments(const GridPlanning& planning) {
  const GridProblem& problem = planning.problem;
  if (!problem.has_one_group() || problem.size_mode != SizeMode::exactly || !problem.attacks.is_peace())
    return std::nullopt;
  const std::optional<long> most = most_by_moments(problem.board, problem.piece());
  if (!most || problem.total_size() <= *most) return std::nullopt;
  return Plan{{}, [](Run&) { return CountsBySize{}; }};
}

}  // namespace truce
