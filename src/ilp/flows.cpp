#include "ilp/flows.hpp"

#include <algorithm>
#include <array>
#include <queue>

#include "base/flow.hpp"
#include "base/graph.hpp"
#include "base/ticks.hpp"

namespace truce::ilp {
namespace {

using pb::literal_of;
using pb::variable_of;

// Each constraint is a clause of two charged literals, which is an edge to be covered. Join a source to the
// left vertices and the right ones to a sink, by arcs of their charges. A least cut is then a least cover.
std::optional<FlowSolution> cover_by_cut(const pb::Minimisation& problem, const std::vector<long>& charges) {
  const int variables = problem.formula.variables();
  Graph graph(variables);
  for (const auto& [terms, degree] : problem.formula.required) {
    if (terms.size() != 2 || degree != 1 || charges[terms[0].literal] == 0 || charges[terms[1].literal] == 0)
      return std::nullopt;
    graph[variable_of(terms[0].literal)].push_back(variable_of(terms[1].literal));
    graph[variable_of(terms[1].literal)].push_back(variable_of(terms[0].literal));
  }
  const std::optional<std::vector<bool>> left = bipartition(graph);
  if (!left) return std::nullopt;
  const int source = variables;
  const int sink = variables + 1;
  FlowNetwork network(variables + 2);
  for (const auto& [literal, charge] : problem.objective.terms) {
    const int vertex = variable_of(literal);
    network.set_capacity((*left)[vertex] ? network.add_arc(source, vertex) : network.add_arc(vertex, sink),
                         charge);
    for (std::size_t i = 0; (*left)[vertex] && i < graph[vertex].size(); ++i)
      network.add_arc(vertex, graph[vertex][i]);
  }
  network.largest_flow(source, sink);
  pb::Values values(variables);
  for (const pb::Term& term : problem.objective.terms) {
    const int vertex = variable_of(term.literal);
    values[vertex] = (network.is_with_source(vertex) != (*left)[vertex]) == pb::value_of(term.literal);
  }
  return FlowSolution{std::move(values)};
}

struct MatchingProblem {
  std::vector<std::array<int, 2>> ends;  // of each edge, which is a variable; the left one first
  std::vector<bool> left;
  Interval size{0, Interval::unlimited};
};

// Each constraint allows at most one of some sites, and is a vertex, or it bounds the number of all the
// sites. A site that is in fewer than two of the former gets vertices of its own.
std::optional<MatchingProblem> matching_in(const pb::PbFormula& formula) {
  MatchingProblem matching{std::vector(formula.sites.size(), std::array{-1, -1})};
  int vertices = 0;
  for (const pb::Constraint& constraint : formula.required) {
    const long length = std::ssize(constraint.terms);
    const long positives = std::ranges::count_if(constraint.terms, pb::value_of, &pb::Term::literal);
    const bool is_of_all = length == formula.site_count() && constraint.total() == length;
    if (is_of_all && positives == length) {
      matching.size.least = std::max(matching.size.least, constraint.degree);
    } else if (is_of_all && positives == 0) {
      matching.size.most = std::min(matching.size.most, length - constraint.degree);
    } else if (positives == 0 && constraint.spares_one()) {
      for (const pb::Term& term : constraint.terms) {
        std::array<int, 2>& ends = matching.ends[variable_of(term.literal)];
        if (ends[1] >= 0) return std::nullopt;
        ends[ends[0] >= 0 ? 1 : 0] = vertices;
      }
      ++vertices;
    } else {
      return std::nullopt;
    }
  }
  Graph graph(vertices);
  for (std::array<int, 2>& ends : matching.ends) {
    for (int& end : ends) end = end >= 0 ? end : vertices++;
    graph.resize(vertices);
    graph[ends[0]].push_back(ends[1]);
    graph[ends[1]].push_back(ends[0]);
  }
  std::optional<std::vector<bool>> left = bipartition(graph);
  if (!left) return std::nullopt;
  matching.left = std::move(*left);
  for (std::array<int, 2>& ends : matching.ends) {
    if (!matching.left[ends[0]]) std::swap(ends[0], ends[1]);
  }
  return matching;
}

// Successive shortest paths. A cheapest matching of each size comes from the one before by a cheapest
// alternating path, and those paths never get cheaper. Potentials keep the lengths from being negative, so
// that Dijkstra's method finds them.
class CheapestMatching {
 public:
  CheapestMatching(const MatchingProblem& matching, const std::vector<long>& charges)
      : matching_(matching),
        edges_from_(matching.left.size()),
        edge_at_(matching.left.size(), -1),
        potentials_(matching.left.size()) {
    long least = 0;
    for (int edge = 0; edge < std::ssize(matching.ends); ++edge) {
      const long cost = charges[literal_of(edge)] - charges[literal_of(edge, false)];
      edges_from_[matching.ends[edge][0]].push_back({edge, matching.ends[edge][1], cost});
      least = std::min(least, cost);
    }
    for (std::size_t vertex = 0; vertex < potentials_.size(); ++vertex)
      potentials_[vertex] = matching.left[vertex] ? 0 : least;
  }

  FlowSolution solve() && {
    long size = 0;
    while (size < matching_.size.most && augment(size < matching_.size.least)) ++size;
    if (!matching_.size.allows(size)) return {};
    pb::Values values(matching_.ends.size());
    for (const int edge : edge_at_) {
      if (edge >= 0) values[edge] = true;
    }
    return {std::move(values)};
  }

 private:
  struct Arc {
    int edge;
    int to;
    long cost;
  };

  // Every unmatched left vertex has a potential of 0, and the unmatched right ones all have the same.
  bool augment(bool is_needed) {
    constexpr long far = std::numeric_limits<long>::max();
    std::vector<long> distances(edge_at_.size(), far);
    std::vector<int> reached_by(edge_at_.size());
    std::priority_queue<std::pair<long, int>, std::vector<std::pair<long, int>>, std::greater<>> queue;
    const auto leave = [&](int from, long distance) {
      distances[from] = distance;
      tick(4 + edges_from_[from].size());
      for (const auto& [edge, to, cost] : edges_from_[from]) {
        const long further = distance + cost + potentials_[from] - potentials_[to];
        if (further >= distances[to]) continue;
        queue.emplace(distances[to] = further, to);
        reached_by[to] = edge;
      }
    };
    for (int vertex = 0; vertex < std::ssize(edge_at_); ++vertex) {
      if (matching_.left[vertex] && edge_at_[vertex] < 0) leave(vertex, 0);
    }
    for (; !queue.empty(); tick(20)) {
      const auto [distance, vertex] = queue.top();
      queue.pop();
      if (distance > distances[vertex]) continue;
      if (edge_at_[vertex] >= 0) {
        leave(matching_.ends[edge_at_[vertex]][0], distance);
        continue;
      }
      if (!is_needed && distance + potentials_[vertex] >= 0) return false;
      for (std::size_t other = 0; other < distances.size(); ++other)
        potentials_[other] += std::min(distances[other], distance);
      for (int right = vertex; right >= 0;) {
        const int edge = edge_at_[right] = reached_by[right];
        const int replaced = std::exchange(edge_at_[matching_.ends[edge][0]], edge);
        right = replaced >= 0 ? matching_.ends[replaced][1] : -1;
      }
      return true;
    }
    return false;
  }

  const MatchingProblem& matching_;
  std::vector<std::vector<Arc>> edges_from_;
  std::vector<int> edge_at_;  // the matched edge of each vertex, or -1
  std::vector<long> potentials_;
};

}  // namespace

std::optional<FlowSolution> solve_as_flow(const pb::Minimisation& problem) {
  const pb::PbFormula& formula = problem.formula;
  if (!formula.is_linear() || !formula.definitions.empty() ||
      problem.objective.total() >= FlowNetwork::unlimited)
    return std::nullopt;
  const std::vector<long> charges = problem.objective.by_literal(formula.variables());
  if (const std::optional<MatchingProblem> matching = matching_in(formula))
    return CheapestMatching(*matching, charges).solve();
  return cover_by_cut(problem, charges);
}

}  // namespace truce::ilp
