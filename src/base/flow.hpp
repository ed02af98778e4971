// Maximum flows and minimum cuts, by Dinic's algorithm.
#pragma once

#include <vector>

namespace truce {

/// A directed network. Its arcs are added once, and their capacities may be changed between one flow and the
/// next.
class FlowNetwork {
 public:
  static constexpr long unlimited = 1L << 50;

  explicit FlowNetwork(int vertices) : arcs_from_(vertices), levels_(vertices), next_arcs_(vertices) {}

  /// Returns the arc's number. Its capacity is unlimited until it is set.
  int add_arc(int from, int to);
  void set_capacity(int arc, long capacity) { capacities_[arc] = capacity; }

  /// The value of a maximum flow, or `unlimited` if it is at least that.
  long largest_flow(int source, int sink);
  /// After a flow that was not unlimited: whether the vertex is on the source's side of a minimum cut.
  [[nodiscard]] bool is_with_source(int vertex) const { return levels_[vertex] >= 0; }

 private:
  bool find_levels(int source, int sink);
  long push(int vertex, int sink, long most);

  // The arcs that leave each vertex. An added arc has an even number, and its reverse has the next number.
  std::vector<std::vector<int>> arcs_from_;
  std::vector<int> heads_;
  std::vector<long> capacities_;
  std::vector<long> residual_;  // what each arc can still carry
  std::vector<int> levels_;
  std::vector<std::size_t> next_arcs_;  // for each vertex, its first arc that may still lead to the sink
};

}  // namespace truce
