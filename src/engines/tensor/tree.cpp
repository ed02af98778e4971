#include "engines/tensor/tree.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"

namespace truce::tree {
namespace {

class Eliminator {
 public:
  Eliminator(std::vector<Axes> leaves, int variables) : holders_(variables), neighbours_(variables) {
    for (Axes& indices : leaves) {
      tick(256);
      for (const int variable : indices) neighbours_[variable].insert(indices.begin(), indices.end());
      add({std::move(indices)});
    }
    for (int variable = 0; variable < variables; ++variable)
      waiting_.emplace(neighbours_[variable].size(), variable);
  }

  std::optional<Tree> eliminate() && {
    constexpr std::size_t most_neighbours = 56;
    while (!waiting_.empty()) {
      const auto [degree, variable] = waiting_.extract(waiting_.begin()).value();
      if (degree > most_neighbours) return std::nullopt;
      tick(64 * (1 + degree * degree));
      join_neighbours_of(variable);
      std::vector<int> holders(holders_[variable].begin(), holders_[variable].end());
      sort_by(holders, [&](int node) { return tree_.nodes[node].indices.size(); });
      contract_all(holders);
    }
    contract_all(std::vector(scalars_));
    return std::move(tree_);
  }

 private:
  int add(Tree::Node node) {
    const auto number = static_cast<int>(tree_.nodes.size());
    for (const int variable : node.indices) holders_[variable].insert(number);
    if (node.indices.empty()) scalars_.push_back(number);
    tree_.nodes.push_back(std::move(node));
    return number;
  }

  void join_neighbours_of(int variable) {
    std::set<int> others = std::move(neighbours_[variable]);
    others.erase(variable);
    for (const int other : others) {
      waiting_.erase({neighbours_[other].size(), other});
      neighbours_[other].erase(variable);
      neighbours_[other].insert(others.begin(), others.end());
      waiting_.emplace(neighbours_[other].size(), other);
    }
  }

  void contract_all(const std::vector<int>& nodes) {
    for (int i = 1, left = nodes.empty() ? 0 : nodes[0]; i < std::ssize(nodes); ++i) {
      Tree::Node node{{}, left, nodes[i]};
      std::ranges::set_union(tree_.nodes[left].indices, tree_.nodes[nodes[i]].indices,
                             std::back_inserter(node.indices));
      for (const int variable : node.indices) {
        holders_[variable].erase(node.left);
        holders_[variable].erase(node.right);
      }
      std::erase_if(node.indices, [&](int variable) { return holders_[variable].empty(); });
      left = add(std::move(node));
    }
  }

  Tree tree_;
  std::vector<std::set<int>> holders_;     // for each variable, the uncontracted tensors that have it
  std::vector<std::set<int>> neighbours_;  // of each variable, including itself
  std::set<std::pair<std::size_t, int>> waiting_;
  std::vector<int> scalars_;
};

}  // namespace

std::vector<int> Tree::steps() const {
  std::vector<int> order;
  for (std::vector<int> waiting{static_cast<int>(nodes.size()) - 1}; !waiting.empty();) {
    const int node = waiting.back();
    waiting.pop_back();
    if (nodes[node].left < 0) continue;
    order.push_back(node);
    waiting.insert(waiting.end(), {nodes[node].left, nodes[node].right});
  }
  std::ranges::reverse(order);
  return order;
}

Cost Tree::cost() const {
  const auto entries = [](const Axes& indices) { return std::exp2(static_cast<double>(indices.size())); };
  Cost cost;
  double held = 0;
  for (const int step : steps()) {
    const Node& node = nodes[step];
    Axes all;
    std::ranges::set_union(nodes[node.left].indices, nodes[node.right].indices, std::back_inserter(all));
    const double read = entries(nodes[node.left].indices) + entries(nodes[node.right].indices);
    cost += {seconds_per::tensor_step + seconds_per::tensor_product * entries(all) +
                 seconds_per::tensor_entry * (read + entries(node.indices)),
             8 * (held + read + entries(node.indices))};
    held = std::max(0.0, held - read) + entries(node.indices);
  }
  return cost;
}

std::optional<Tree> greedy_tree(std::vector<Axes> leaves, int variables) {
  return Eliminator(std::move(leaves), variables).eliminate();
}

}  // namespace truce::tree
