#include "files/graphs/graph_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/ticks.hpp"
#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::graphs {

void GraphText::refuse_loop(std::string_view place) const {
  source.fail(place,
              "a vertex is joined to itself, and no piece attacks its own square; remove the loop, and make "
              "the vertex a hole if it must stay empty");
}

void GraphText::refuse_directed(std::string_view place) const {
  source.fail(place, "this graph is directed, and attacks here go both ways");
}

void GraphText::require_both_ways(const Graph& arcs, std::string_view place) const {
  std::vector<std::pair<int, int>> all;
  for (int u = 0; u < std::ssize(arcs); ++u, tick()) {
    for (const int v : arcs[u]) all.emplace_back(u, v);
  }
  std::ranges::sort(all);
  for (const auto& [u, v] : all) {
    tick(32);
    if (!std::ranges::binary_search(all, std::pair(v, u))) refuse_directed(place);
  }
}

void GraphText::require_few_vertices(long vertices, std::string_view place) const {
  if (vertices > GraphBoard::most_vertices)
    source.fail(place, fmt::format("a graph has a limit of {} vertices", GraphBoard::most_vertices));
}

void GraphText::add_edge(Graph& graph, int u, int v, std::string_view place) const {
  if (u == v) refuse_loop(place);
  tick(64);
  graph[u].push_back(v);
  graph[v].push_back(u);
}

DrawnBoard GraphText::board_of(Graph graph, int first_number, std::vector<std::string> names,
                               std::string_view place) const {
  const long vertices = std::ssize(graph);
  for (int v = 0; v < vertices; ++v) {
    std::vector<int>& neighbours = graph[v];
    tick(8 + 8 * neighbours.size());
    std::ranges::sort(neighbours);
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
    if (std::ranges::binary_search(neighbours, v)) refuse_loop(place);
    if (neighbours.size() > GraphBoard::most_neighbours)
      source.fail(place, fmt::format("a vertex has a limit of {} neighbours", GraphBoard::most_neighbours));
  }
  return {{.rows = 1,
           .columns = vertices,
           .geometry = GraphBoard(std::move(graph), first_number, std::move(names))}};
}

Words words_in(std::string_view line) {
  Words words;
  forms::for_each_word(line, " \t\n,;|()[]{}", [&](std::string_view word) {
    if (!has_only(word, "-<>")) words.push_back(forms::unquoted(word));
  });
  return words;
}

}  // namespace truce::graphs
