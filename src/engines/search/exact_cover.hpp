// Exact cover by Knuth's Algorithm X, on bitboards. A solution is an independent set of vertices, with one on
// each of some given lines. A line is a clique, so a solution meets it just once. The search branches on the
// open line with the fewest free vertices.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "base/graph.hpp"

namespace truce {

class ExactCover {
 public:
  using Word = std::uint64_t;
  /// Receives the vertices of a solution, and returns whether it wants another.
  using Sink = std::function<bool(std::span<const int>)>;

  struct Node {
    std::vector<Word> free;
    std::vector<int> open_lines;
    std::vector<int> taken;

    [[nodiscard]] bool is_free(int vertex) const { return (free[vertex / 64] >> vertex % 64 & 1) != 0; }
  };

  /// Every vertex that may be taken must be on a line.
  ExactCover(const Graph& neighbours, const std::vector<std::vector<int>>& lines);

  void join(int a, int b);
  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] Node child(const Node& node, int vertex) const;
  /// There are no children if the node is a dead end, or is itself a solution.
  [[nodiscard]] std::vector<Node> children(const Node& node) const;

  /// Returns false if the sink stopped the search, or if `nodes_left` ran out.
  bool search(const Node& node, const Sink& sink, std::uint64_t& nodes_left) const;

 private:
  class SmallSearch;

  [[nodiscard]] std::span<const Word> barred_by(int vertex) const {
    return {&barred_[vertex * words_], words_};
  }
  [[nodiscard]] std::span<const Word> line(int number) const { return {&lines_[number * words_], words_}; }

  std::size_t words_;
  std::vector<Word> barred_;  // for each vertex: its neighbours and itself
  std::vector<Word> lines_;
  Node root_;
};

}  // namespace truce
