// A decision diagram of all the solutions of a formula. Its nodes are the states of a whole sweep
// (frontier_spec.hpp). It numbers the solutions, so it can list them or sample them uniformly.
#pragma once

#include "pb/frontier_spec.hpp"

namespace truce::pb {

class DecisionDiagram {
 public:
  /// Nothing if there would be more than `most_states` in all.
  static std::optional<DecisionDiagram> of(const PbFormula& formula, std::size_t most_states);

  [[nodiscard]] const Integer& solutions() const { return levels_[0][0].completions; }
  /// The sites of the solution with this number, which is from 0 and below `solutions()`.
  [[nodiscard]] Values solution(Integer number) const;

 private:
  struct Node {
    std::array<int, 2> next{-1, -1};  // with the site used, and not; -1 if that has no completion
    Integer completions = 0;
  };

  std::vector<int> sites_;  // of each level
  std::vector<std::vector<Node>> levels_;
};

}  // namespace truce::pb
