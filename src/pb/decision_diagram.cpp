#include "pb/decision_diagram.hpp"

#include <cassert>

#include "pb/state_table.hpp"

namespace truce::pb {

std::optional<DecisionDiagram> DecisionDiagram::of(const PbFormula& formula, std::size_t most_states) {
  const std::optional<FrontierSpec> frontier = FrontierSpec::of(formula);
  if (!frontier) return std::nullopt;
  const std::vector<long> no_charges(2 * frontier->original.size());
  DecisionDiagram diagram;
  StateTable states(frontier->words, frontier->words);
  StateTable next(frontier->words, frontier->words);
  std::fill_n(states.append(), frontier->words, 0);
  for (int step = 0; step < frontier->steps(); ++step, std::swap(states, next)) {
    if (states.size() > most_states) return std::nullopt;
    most_states -= states.size();
    diagram.sites_.push_back(frontier->original[frontier->starts[step]]);
    std::vector<Node>& level = diagram.levels_.emplace_back(states.size());
    next.open(2 * states.size());
    for (std::size_t i = 0; i < 2 * states.size(); ++i, tick(16)) {
      FrontierSpec::State state;
      if (long cost = 0;
          frontier->advance<0>(step, i % 2 == 0, states.at(i / 2), state.data(), no_charges.data(), cost))
        level[i / 2].next[i % 2] =
            static_cast<int>(next.find<0>(state.data(), next.slot_of<0>(state.data())).first);
    }
  }
  assert(states.size() <= 1);  // no constraint is open after the last step
  diagram.levels_.emplace_back(1, Node{.completions = frontier->is_possible ? 1 : 0});
  for (int step = frontier->steps(); step-- > 0;) {
    for (Node& node : diagram.levels_[step]) {
      tick(16);
      for (const int child : node.next) {
        if (child >= 0) node.completions += diagram.levels_[step + 1][child].completions;
      }
    }
  }
  return diagram;
}

Values DecisionDiagram::solution(Integer number) const {
  assert(number >= 0 && number < solutions());
  Values values(sites_.size());
  int at = 0;
  for (std::size_t step = 0; step < sites_.size(); ++step) {
    const auto [used, unused] = levels_[step][at].next;
    const bool is_used = used >= 0 && number < levels_[step + 1][used].completions;
    if (used >= 0 && !is_used) number -= levels_[step + 1][used].completions;
    values[sites_[step]] = is_used;
    at = is_used ? used : unused;
  }
  return values;
}

}  // namespace truce::pb
