// A decision diagram whose paths include every solution within a budget, and perhaps more.
//
// It begins with all the values of its variables. Constraints are added a few at a time, and after each batch
// the arcs that lie on no path within the budget are dropped. So the early constraints cut down the states
// that the later ones multiply. Hadzic, Hooker, O'Sullivan and Tiedemann (2008) refine diagrams in this way.
#pragma once

#include <limits>

#include "pb/frontier_spec.hpp"

namespace truce::pb {

/// A path costs the charges of its true variables. No charge is negative, and all of them add up to at most
/// `most_cost`.
class RelaxedDiagram {
 public:
  static constexpr long most_cost = std::numeric_limits<int>::max() / 4;
  static constexpr double bytes_per_node = 12;

  /// All the values of the variables.
  explicit RelaxedDiagram(const std::vector<long>& charges);
  /// The solutions of a sweep that has few states, and whose steps are the variables in order.
  RelaxedDiagram(const FrontierSpec& sweep, const std::vector<long>& charges);

  /// Adds the charges of a narrow diagram, and keeps the paths that it has too, at least those within the
  /// budget. If it throws, this diagram is lost.
  void intersect(const RelaxedDiagram& narrow, long budget);

  /// Nothing if no path is left.
  [[nodiscard]] std::optional<long> least_cost() const;
  [[nodiscard]] Values cheapest() const;
  /// The nodes that lie on some path, and those that were last cut off.
  [[nodiscard]] double nodes() const { return nodes_; }
  [[nodiscard]] double dead_nodes() const { return dead_nodes_; }

 private:
  struct Node {
    std::array<int, 2> next;  // with the variable false, and true
    int cost;                 // the least with which a path goes on from it
  };
  static constexpr int too_dear = 2 * most_cost;
  static constexpr Node dead_end{{0, 0}, too_dear};

  void keep_within(int budget);

  std::vector<int> charges_;
  // Node 0 of each level is a dead end. Node 1 of the first is the root, and the last has the ends.
  std::vector<std::vector<Node>> levels_;
  double nodes_ = 0;
  double dead_nodes_ = 0;
};

}  // namespace truce::pb
