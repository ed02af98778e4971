// The graph algorithms that several methods share.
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

/// The graph on these vertices, which are sorted, renumbered from 0.
Graph induced(const Graph& graph, const std::vector<int>& vertices);

/// For each vertex, whether it is on the left; nothing if the graph is not bipartite.
std::optional<std::vector<bool>> two_sides(const Graph& graph);

/// The partner of each vertex, or -1, in a largest matching of a bipartite graph.
std::vector<int> largest_matching(const Graph& graph, const std::vector<bool>& left);

/// A partition into few cliques. An independent set meets each at most once, so their number bounds its
/// size. For a bipartite graph no partition has fewer.
std::vector<std::vector<int>> clique_cover(const Graph& graph);

}  // namespace truce
