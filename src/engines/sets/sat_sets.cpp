// Finds an independent set (vertices of which no two are joined) with the SAT solver. It suits sparse graphs.
//
// The vertices are split into cliques, in each of which every two are joined. A set of size s has a vertex in
// s of the cliques, and leaves the rest empty. So the formula limits the number of empty cliques. That is
// cheaper than counting the vertices taken, because a good split leaves few cliques empty.

#include "engines/sets/methods.hpp"
#include "sat/solver.hpp"

namespace truce {

std::optional<std::vector<int>> larger_by_sat(const Graph& graph, std::size_t size, Run& run) {
  const auto cliques = clique_partition(graph);
  if (cliques.size() <= size) return std::nullopt;
  const std::size_t most_empty = cliques.size() - size - 1;
  run.need_memory(2000.0 * static_cast<double>(cliques.size()) * static_cast<double>(most_empty));

  sat::Cnf cnf;
  const sat::Literals taken = cnf.fresh(graph.size());
  for (int v = 0; v < std::ssize(graph); ++v) {
    for (const int u : graph[v]) {
      if (u < v) cnf.add({-taken[u], -taken[v]});
    }
  }
  const sat::Literals empty = cnf.fresh(cliques.size());
  for (std::size_t i = 0; i < cliques.size(); ++i) {
    sat::Literals clause{empty[i]};
    for (const int v : cliques[i]) clause.push_back(taken[v]);
    cnf.add(clause);
  }
  cnf.at_most(empty, most_empty);

  const std::optional<sat::Model> model = sat::solve(cnf, taken, run);
  if (!model) return std::nullopt;
  std::vector<int> vertices;
  for (int v = 0; v < std::ssize(graph); ++v) {
    if ((*model)[taken[v]]) vertices.push_back(v);
  }
  return vertices;
}

}  // namespace truce
