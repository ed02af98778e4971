#include "ilp/symmetry.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/nauty.hpp"
#include "base/ticks.hpp"

namespace truce::ilp {

// Each constraint is a vertex, joined to its literals. Those of a weight above 1 are joined through a vertex
// for that weight. A link of the connectivity is a path of two vertices, so that it has a direction.
Symmetries::Symmetries(const pb::Minimisation& problem) : variables_(problem.formula.variables()) {
  enum Kind { positive, negative, constant, required, defining, weight, result, place, link_from, link_to };
  const pb::PbFormula& formula = problem.formula;
  if (formula.confirms) return;
  std::map<std::pair<Kind, long>, int> numbers;
  const auto join = [&](int a, int b) {
    tick(8);
    graph_[a].push_back(b);
    graph_[b].push_back(a);
  };
  const auto vertex = [&](Kind kind, long amount, std::initializer_list<int> neighbours = {}) {
    colours_.push_back(numbers.try_emplace({kind, amount}, numbers.size()).first->second);
    graph_.emplace_back();
    const int added = static_cast<int>(graph_.size()) - 1;
    for (const int other : neighbours) join(added, other);
    return added;
  };
  const std::vector<long> charges = problem.objective.by_literal(variables_);
  for (pb::Literal literal = 0; literal < std::ssize(charges); literal += 2)
    vertex(negative, charges[literal + 1], {vertex(positive, charges[literal])});
  const auto add = [&](Kind kind, const pb::Constraint& constraint) {
    std::map<long, int> by_weight{{1, vertex(kind, constraint.degree)}};
    for (const pb::Term& term : constraint.terms) {
      if (!by_weight.contains(term.weight))
        by_weight[term.weight] = vertex(weight, term.weight, {by_weight[1]});
      join(by_weight[term.weight], term.literal);
    }
    return by_weight[1];
  };
  for (const pb::Constraint& constraint : formula.required) add(required, constraint);
  for (int i = 0; i < std::ssize(formula.definitions); ++i)
    vertex(result, 0, {add(defining, formula.definitions[i]), pb::literal_of(formula.site_count() + i)});
  if (!formula.connectivity) return;
  const auto vertex_of = [&](pb::Literal literal) {
    return literal >= 0 ? literal : vertex(constant, literal);
  };
  std::vector<int> places;
  for (const pb::Literal present : formula.connectivity->present)
    places.push_back(vertex(place, 0, {vertex_of(present)}));
  for (std::size_t from = 0; from < places.size(); ++from) {
    for (const auto& [to, open] : formula.connectivity->links[from])
      vertex(link_to, 0, {vertex(link_from, 0, {places[from]}), places[to], vertex_of(open)});
  }
}

std::vector<int> Symmetries::orbits_keeping(const std::vector<pb::Literal>& literals) const {
  constexpr std::size_t most_generators = 200;
  if (graph_.empty()) return {};
  std::vector<int> colours = colours_;
  for (const pb::Literal literal : literals) colours[literal] = -1 - colours_[literal];
  for (const std::vector<int>& neighbours : graph_) tick(40 + 8 * neighbours.size());
  Graph moves(variables_);
  for (const std::vector<int>& images : automorphisms_of(graph_, most_generators, colours).generators) {
    for (int variable = 0; variable < variables_; ++variable)
      moves[variable].push_back(pb::variable_of(images[pb::literal_of(variable)]));
  }
  const std::vector<std::vector<int>> orbits = components_of(moves);
  std::vector<int> least(std::ssize(orbits) < variables_ ? variables_ : 0);
  for (std::size_t i = 0; !least.empty() && i < orbits.size(); ++i) {
    for (const int variable : orbits[i]) least[variable] = orbits[i][0];
  }
  return least;
}

}  // namespace truce::ilp
