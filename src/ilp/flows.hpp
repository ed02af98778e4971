// Minimisations that are network flows, and so can be solved in polynomial time.
#pragma once

#include <optional>

#include "pb/formula.hpp"

namespace truce::ilp {

struct FlowSolution {
  std::optional<pb::Values> cheapest;  ///< nothing if there is no solution
};

/// Solves a vertex cover of a bipartite graph, or a matching in one, with any weights. The matching may be of
/// a given size. Returns nothing for any other problem.
std::optional<FlowSolution> solve_as_flow(const pb::Minimisation& problem);

}  // namespace truce::ilp
