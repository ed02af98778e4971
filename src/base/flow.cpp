#include "base/flow.hpp"

#include <algorithm>

#include "base/ticks.hpp"

namespace truce {

int FlowNetwork::add_arc(int from, int to) {
  const auto arc = static_cast<int>(heads_.size());
  arcs_from_[from].push_back(arc);
  arcs_from_[to].push_back(arc + 1);
  heads_.insert(heads_.end(), {to, from});
  capacities_.insert(capacities_.end(), {unlimited, 0});
  return arc;
}

long FlowNetwork::largest_flow(int source, int sink) {
  residual_ = capacities_;
  long flow = 0;
  while (flow < unlimited && find_levels(source, sink)) {
    std::ranges::fill(next_arcs_, 0);
    flow += push(source, sink, unlimited - flow);
  }
  return flow;
}

bool FlowNetwork::find_levels(int source, int sink) {
  tick(heads_.size());
  std::ranges::fill(levels_, -1);
  levels_[source] = 0;
  std::vector<int> queue{source};
  for (std::size_t i = 0; i < queue.size() && levels_[sink] < 0; ++i) {
    for (const int arc : arcs_from_[queue[i]]) {
      if (residual_[arc] == 0 || levels_[heads_[arc]] >= 0) continue;
      levels_[heads_[arc]] = levels_[queue[i]] + 1;
      queue.push_back(heads_[arc]);
    }
  }
  return levels_[sink] >= 0;
}

long FlowNetwork::push(int vertex, int sink, long most) {
  if (vertex == sink) return most;
  long sent = 0;
  for (std::size_t& next = next_arcs_[vertex]; next < arcs_from_[vertex].size(); ++next) {
    const int arc = arcs_from_[vertex][next];
    if (residual_[arc] == 0 || levels_[heads_[arc]] != levels_[vertex] + 1) continue;
    const long more = push(heads_[arc], sink, std::min(most - sent, residual_[arc]));
    residual_[arc] -= more;
    residual_[arc ^ 1] += more;
    if ((sent += more) == most) break;
  }
  return sent;
}

}  // namespace truce
