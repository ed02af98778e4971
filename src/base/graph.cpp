#include "base/graph.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "base/ticks.hpp"

namespace truce {
namespace {

// Finds a largest matching by the method of Hopcroft and Karp. Each phase sorts the left vertices into layers
// by their distance from an unmatched one. It then finds disjoint paths that pass from each layer to the next
// and end at an unmatched right vertex. Swapping the matched and unmatched edges of such a path adds one
// pair.
class Matcher {
 public:
  Matcher(const Graph& graph, const std::vector<bool>& left)
      : graph_(graph), left_(left), partner_(graph.size(), -1) {}

  std::vector<int> solve() {
    for (bool grew = true; grew;) {
      grew = false;
      const std::vector<int> roots = make_layers();
      tried_.assign(graph_.size(), 0);
      for (const int root : roots) grew |= augment(root);
    }
    return partner_;
  }

 private:
  std::vector<int> make_layers() {
    layer_.assign(graph_.size(), -1);
    std::vector<int> roots;
    for (int v = 0; v < std::ssize(graph_); ++v) {
      if (!left_[v] || partner_[v] >= 0) continue;
      layer_[v] = 0;
      roots.push_back(v);
    }
    std::vector<int> queue = roots;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      tick(1 + graph_[queue[i]].size());
      for (const int right : graph_[queue[i]]) {
        const int next = partner_[right];
        if (next < 0 || layer_[next] >= 0) continue;
        layer_[next] = layer_[queue[i]] + 1;
        queue.push_back(next);
      }
    }
    return roots;
  }

  bool augment(int root) {
    std::vector<int> path{root};
    while (!path.empty()) {
      tick();
      const int v = path.back();
      if (tried_[v] == graph_[v].size()) {
        layer_[v] = -1;
        path.pop_back();
        continue;
      }
      const int next = partner_[graph_[v][tried_[v]++]];
      if (next < 0) break;
      if (layer_[next] == layer_[v] + 1) path.push_back(next);
    }
    for (const int v : path) {
      partner_[v] = graph_[v][tried_[v] - 1];
      partner_[partner_[v]] = v;
      layer_[v] = -1;
    }
    return !path.empty();
  }

  const Graph& graph_;
  const std::vector<bool>& left_;
  std::vector<int> partner_;
  std::vector<int> layer_;
  std::vector<std::size_t> tried_;
};

std::vector<std::vector<int>> greedy_partition(const Graph& graph) {
  std::vector<std::vector<int>> cliques;
  std::vector<bool> covered(graph.size());
  for (int v = 0; v < std::ssize(graph); ++v) {
    if (covered[v]) continue;
    tick(8 + graph[v].size());
    std::vector<int> clique{v};
    std::vector<int> common = graph[v];
    std::erase_if(common, [&](int u) { return covered[u]; });
    while (!common.empty()) {
      tick(graph[common.front()].size());
      clique.push_back(common.front());
      std::vector<int> rest;
      std::ranges::set_intersection(common, graph[common.front()], std::back_inserter(rest));
      common = std::move(rest);
    }
    for (const int member : clique) covered[member] = true;
    cliques.push_back(std::move(clique));
  }
  return cliques;
}

}  // namespace

std::vector<int> breadth_first(const Graph& graph, int start, std::vector<bool>& seen) {
  std::vector<int> order{start};
  seen[start] = true;
  for (std::size_t i = 0; i < order.size(); ++i) {
    tick(1 + graph[order[i]].size());
    for (const int next : graph[order[i]]) {
      if (!seen[next]) order.push_back(next);
      seen[next] = true;
    }
  }
  return order;
}

std::vector<std::vector<int>> components_of(const Graph& graph) {
  std::vector<std::vector<int>> components;
  std::vector<bool> seen(graph.size());
  for (int start = 0; start < std::ssize(graph); ++start) {
    if (seen[start]) continue;
    components.push_back(breadth_first(graph, start, seen));
    std::ranges::sort(components.back());
  }
  return components;
}

Graph induced(const Graph& graph, const std::vector<int>& vertices) {
  assert(std::ranges::is_sorted(vertices));
  Graph result(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    tick(8 * graph[vertices[i]].size());
    for (const int neighbour : graph[vertices[i]]) {
      const auto found = std::ranges::lower_bound(vertices, neighbour);
      if (found != vertices.end() && *found == neighbour) {
        result[i].push_back(static_cast<int>(found - vertices.begin()));
      }
    }
  }
  return result;
}

std::optional<std::vector<bool>> bipartition(const Graph& graph) {
  std::vector<bool> left(graph.size());
  std::vector<bool> seen(graph.size());
  std::vector<bool> placed(graph.size());
  for (int start = 0; start < std::ssize(graph); ++start) {
    if (seen[start]) continue;
    for (const int v : breadth_first(graph, start, seen)) {
      tick(1 + graph[v].size());
      placed[v] = true;
      for (const int next : graph[v]) {
        if (placed[next] && left[next] == left[v]) return std::nullopt;
        left[next] = !left[v];
        placed[next] = true;
      }
    }
  }
  return left;
}

std::vector<int> largest_matching(const Graph& graph, const std::vector<bool>& left) {
  return Matcher(graph, left).solve();
}

std::vector<std::vector<int>> clique_partition(const Graph& graph) {
  const auto left = bipartition(graph);
  if (!left) return greedy_partition(graph);
  const std::vector<int> partner = largest_matching(graph, *left);
  std::vector<std::vector<int>> cliques;
  for (int v = 0; v < std::ssize(graph); ++v) {
    if (partner[v] < 0) cliques.push_back({v});
    if (partner[v] > v) cliques.push_back({v, partner[v]});
  }
  return cliques;
}

// An alternating path starts at an unmatched left vertex, and takes edges outside and inside the matching by
// turns. The largest set consists of the left vertices that such paths reach and the right ones that they do
// not.
std::vector<bool> largest_independent_set(const Graph& graph, const std::vector<bool>& left) {
  const std::vector<int> partner = largest_matching(graph, left);
  Graph alternating = graph;
  for (int v = 0; v < std::ssize(graph); ++v) {
    if (!left[v]) alternating[v].assign(partner[v] < 0 ? 0 : 1, partner[v]);
  }
  std::vector<bool> reached(graph.size());
  for (int v = 0; v < std::ssize(graph); ++v) {
    if (left[v] && partner[v] < 0) breadth_first(alternating, v, reached);
  }
  for (int v = 0; v < std::ssize(graph); ++v) reached[v] = reached[v] == left[v];
  return reached;
}

}  // namespace truce
