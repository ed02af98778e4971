// Enumeration and uniform sampling under any rules. Labels and symmetry classes are left to the caller.
#pragma once

#include <functional>
#include <optional>

#include "base/random.hpp"
#include "model/problem_forms.hpp"
#include "pb/decision_diagram.hpp"
#include "run/run.hpp"

namespace truce {

/// Gives each placement once. Returns false if the sink stopped the list.
bool list_solutions(const Problem& problem, const Run& run,
                    const std::function<bool(const Placement&)>& sink);

/// Draws exactly uniformly: from a decision diagram if that is small, and otherwise from a list of them all.
class SolutionSampler {
 public:
  SolutionSampler(const Problem& problem, const Run& run);

  /// Nothing if there is no placement.
  std::optional<Placement> draw(Random& random) const;

 private:
  pb::PbFormula formula_;
  std::optional<pb::DecisionDiagram> diagram_;
  std::vector<Placement> all_;
};

}  // namespace truce
