// A graph as a board. Its vertices are printed as one row. The step (0, i) leads from a vertex to its
// neighbour number i, counted from 1. A symmetry permutes the vertices.
#pragma once

#include <string>

#include "geometry/terms.hpp"

namespace truce {

class GraphBoard {
 public:
  static constexpr int most_vertices = 1'000'000;
  static constexpr int most_neighbours = 30'000;
  static constexpr int most_complemented = 10'000;

  /// Without `names`, the vertices are numbered from `first_number`.
  GraphBoard(Graph graph, int first_number, std::vector<std::string> names = {});

  [[nodiscard]] const Graph& graph() const { return shared_->graph; }
  /// Its graph, whose memory can then serve another. That is empty if a copy of the board still needs it.
  Graph release() && { return shared_.use_count() == 1 ? std::move(shared_->graph) : Graph(); }
  [[nodiscard]] int largest_degree() const { return shared_->largest_degree; }
  [[nodiscard]] long edges() const { return shared_->edges; }
  /// The name that the vertex has in the file, in options and in JSON.
  [[nodiscard]] std::string name_of(int vertex) const;
  /// The name to print for a reader.
  [[nodiscard]] std::string label_of(int vertex) const;
  [[nodiscard]] GraphBoard labelled(std::vector<std::string> labels) const;
  /// The graph that joins just the vertices that this one does not.
  [[nodiscard]] GraphBoard complement() const;
  [[nodiscard]] bool is_numbered() const { return shared_->names.empty(); }

  static constexpr bool is_lattice = false;
  bool advance(const Layout&, Square& at, Step& step) const {
    const std::vector<int>& neighbours = graph()[at.column];
    if (step.down != 0 || step.across < 1 || step.across > std::ssize(neighbours)) return false;
    at.column = neighbours[step.across - 1];
    return true;
  }
  bool checked_step(const Layout&, Square& square, Move& move) const {
    square.column = graph()[square.column].at(move.across - 1);
    return true;
  }
  [[nodiscard]] std::vector<Move> moves_of(const Piece& piece) const;
  static bool may_turn(const Piece&) { return false; }
  /// Only on average: the share of the vertices from which the step can be taken.
  [[nodiscard]] double longest_ride(const Layout& layout, Step step) const;
  /// If the group is huge, this gives generators of a subgroup, or throws InputError if the caller
  /// `needs_all`.
  [[nodiscard]] std::vector<Symmetry> generators(bool needs_all) const;
  [[nodiscard]] std::vector<Symmetry> generators(const Layout&) const { return generators(true); }
  static std::optional<Symmetry> named(const Layout&, Turning) { return std::nullopt; }
  [[nodiscard]] int points() const { return static_cast<int>(graph().size()); }
  static Square turned(const Symmetry& symmetry, const Layout&, Square square) {
    return {0, symmetry(square.column)};
  }
  static Step turned(const Symmetry&, Step step) { return step; }
  static std::vector<Step> shifts(const Layout&) { return {}; }
  [[nodiscard]] Coordinates coordinates(const Layout&, Square square) const {
    return {square.column + shared_->first_number};
  }
  [[nodiscard]] std::string name(const Layout& layout) const;
  static std::string kind(const Layout&) { return "graph"; }
  [[nodiscard]] std::string identity() const;
  static std::vector<NamedShape<GraphBoard>> shapes() { return {}; }
  static bool may_wrap() { return false; }
  static constexpr Straights straights = Straights::none;
  [[nodiscard]] std::vector<SquareOrder> orders(const Layout& layout) const;
  static std::optional<Polytope> polytope() { return std::nullopt; }
  [[nodiscard]] std::optional<Frame> frame(const Layout&) const {
    return Frame{.sides = {points()}, .edges = &graph()};
  }
  static Coordinates changes_in(Step step) { return {step.across}; }
  [[nodiscard]] Look look() const { return look::Vertices{&graph()}; }

 private:
  struct Shared {
    Graph graph;
    int first_number;
    std::vector<std::string> names;
    std::vector<std::string> labels{};
    int largest_degree = 0;
    long edges = 0;
  };
  explicit GraphBoard(Shared shared);

  std::shared_ptr<Shared> shared_;
};

}  // namespace truce
