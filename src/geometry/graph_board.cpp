#include "geometry/graph_board.hpp"

#include <fmt/ranges.h>

#include "base/nauty.hpp"
#include "base/ticks.hpp"
#include "truce/error.hpp"

namespace truce {

GraphBoard::GraphBoard(Graph graph, int first_number, std::vector<std::string> names)
    : GraphBoard(Shared{std::move(graph), first_number, std::move(names)}) {}

GraphBoard::GraphBoard(Shared shared) {
  shared.edges = shared.largest_degree = 0;
  for (const std::vector<int>& neighbours : shared.graph) {
    shared.largest_degree = std::max(shared.largest_degree, static_cast<int>(neighbours.size()));
    shared.edges += std::ssize(neighbours);
  }
  shared.edges /= 2;
  shared_ = std::make_shared<Shared>(std::move(shared));
}

std::string GraphBoard::label_of(int vertex) const {
  return shared_->labels.empty() ? name_of(vertex) : shared_->labels[vertex];
}

std::string GraphBoard::name_of(int vertex) const {
  return is_numbered() ? std::to_string(vertex + shared_->first_number) : shared_->names[vertex];
}

std::vector<Move> GraphBoard::moves_of(const Piece& piece) const {
  if (piece.moves() != all_ways(0, 1))
    throw InputError(
        fmt::format("a graph has no lines or leaps for the {}; its piece is wazir, or vertex, which attacks "
                    "the neighbours",
                    piece.name()));
  std::vector<Move> moves;
  for (int neighbour = 1; neighbour <= std::max(1, largest_degree()); ++neighbour)
    moves.push_back({0, neighbour});
  return moves;
}

double GraphBoard::longest_ride(const Layout&, Step) const {
  return 2 * static_cast<double>(shared_->edges) / std::max(1.0, 1.0 * points() * largest_degree());
}

std::vector<Symmetry> GraphBoard::generators(bool needs_all) const {
  constexpr std::size_t most_generators = 64;  // which give a group that is far too large to list
  Automorphisms found = automorphisms_of(graph(), most_generators);
  if (needs_all && !found.is_whole)
    throw InputError(
        "--up-to-symmetry has a limit of 100000 symmetries, and this graph has more, or too many "
        "vertices that look alike");
  std::vector<Symmetry> symmetries;
  for (std::vector<int>& images : found.generators) symmetries.emplace_back(std::move(images));
  return symmetries;
}

GraphBoard GraphBoard::complement() const {
  if (points() > most_complemented)
    throw InputError(fmt::format("--complement has a limit of {} vertices", most_complemented));
  Shared shared = *shared_;
  for (int vertex = 0; vertex < points(); ++vertex, tick(points())) {
    std::vector<int>& others = shared.graph[vertex] = {};
    auto neighbour = graph()[vertex].begin();
    for (int other = 0; other < points(); ++other) {
      if (neighbour != graph()[vertex].end() && *neighbour == other) {
        ++neighbour;
      } else if (other != vertex) {
        others.push_back(other);
      }
    }
  }
  return GraphBoard(std::move(shared));
}

GraphBoard GraphBoard::labelled(std::vector<std::string> labels) const {
  if (std::ssize(labels) != points())
    throw InputError(fmt::format("there are {} labels for {} vertices", labels.size(), points()));
  Shared shared = *shared_;
  shared.labels = std::move(labels);
  return GraphBoard(std::move(shared));
}

// The narrow order is slow to find, and so waits until a sweep asks for it.
std::vector<SquareOrder> GraphBoard::orders(const Layout&) const {
  const auto narrow = [shared = shared_, places = std::make_shared<std::vector<int>>()](Square square) {
    if (places->empty()) {
      const std::vector<int> order = narrow_order(shared->graph);
      places->resize(order.size());
      for (int place = 0; place < std::ssize(order); ++place) (*places)[order[place]] = place;
    }
    return Place{(*places)[square.column], 0};
  };
  return {linear_order({0, 1}, {0, 0}), narrow};
}

std::string GraphBoard::name(const Layout&) const {
  return fmt::format("graph of {} {} and {} edge{}", points(), points() == 1 ? "vertex" : "vertices",
                     shared_->edges, shared_->edges == 1 ? "" : "s");
}

std::string GraphBoard::identity() const {
  return fmt::format("graph {}", graph());
}

}  // namespace truce
