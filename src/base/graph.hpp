// Graph algorithms that several methods share: components, bipartite matching and clique covers.
#pragma once

#include <optional>
#include <vector>

namespace truce {

/// A sorted list of neighbours for each vertex.
using Graph = std::vector<std::vector<int>>;

/// The vertices that `start` reaches and `seen` does not hold, in breadth-first order. Marks them seen.
std::vector<int> breadth_first(const Graph& graph, int start, std::vector<bool>& seen);

/// The connected components, each sorted, in order of their first vertices.
std::vector<std::vector<int>> components_of(const Graph& graph);

/// The subgraph on these vertices, which must be sorted. They are renumbered from 0.
Graph induced(const Graph& graph, const std::vector<int>& vertices);

/// Splits the vertices into a left and a right side so that every edge joins the two, and says for each
/// vertex whether it is on the left. Returns nothing if the graph is not bipartite.
std::optional<std::vector<bool>> bipartition(const Graph& graph);

/// The partner of each vertex, or -1, in a largest matching of a bipartite graph.
std::vector<int> largest_matching(const Graph& graph, const std::vector<bool>& left);

/// For each vertex of a bipartite graph, whether it is in a largest independent set. The others touch every
/// edge, and are as few as the edges of a largest matching (Koenig's theorem).
std::vector<bool> largest_independent_set(const Graph& graph, const std::vector<bool>& left);

/// Partitions the vertices into few cliques, which are sets of mutual neighbours. An independent set has at
/// most one vertex in each, so their number bounds its size. For a bipartite graph no partition has fewer.
std::vector<std::vector<int>> clique_partition(const Graph& graph);

/// A vertex order with a small frontier: at each point, few later vertices have an earlier neighbour.
std::vector<int> narrow_order(const Graph& graph);

}  // namespace truce
