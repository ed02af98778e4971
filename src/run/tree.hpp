// Estimates the size of a search tree, and splits one into subtrees. `expand(node, emit)` calls `emit(child)`
// for each child.
#pragma once

#include <cstddef>
#include <vector>

#include "base/random.hpp"

namespace truce {

/// Estimates the sum over the nodes of what `expand` returns, by expanding only a random sample of each
/// level, and scaling up. This is Knuth's estimator, with many paths at once in place of one. It is exact if
/// no level has more than `sample` nodes. It stops early once the estimate passes `enough`.
template <class Node, class Expand>
double estimate_work(std::vector<Node> level, std::size_t sample, Expand expand, double enough) {
  Random random(0);
  double work = 0;
  double weight = 1;  // the nodes that each one in the sample stands for
  while (!level.empty() && work < enough) {
    if (level.size() > sample) {
      weight *= static_cast<double>(level.size()) / static_cast<double>(sample);
      random.choose(level, sample);
      level.erase(level.begin() + static_cast<std::ptrdiff_t>(sample), level.end());
    }
    std::vector<Node> next;
    for (const Node& node : level)
      work += weight * expand(node, [&](Node child) { next.push_back(std::move(child)); });
    level = std::move(next);
  }
  return work;
}

/// The same for the number of nodes.
template <class Node, class Expand>
double estimate_tree(std::vector<Node> level, std::size_t sample, Expand expand, double enough = 1e30) {
  const auto expand_one = [&](const Node& node, const auto& emit) {
    expand(node, emit);
    return 1.0;
  };
  return estimate_work(std::move(level), sample, expand_one, enough);
}

/// Replaces the nodes by their children, level by level and in order, until there are at least `wanted` or
/// none are left. A node for which `expand` returns true is a solution, and is returned alone.
template <class Node, class Expand>
std::vector<Node> split_tree(std::vector<Node> nodes, std::size_t wanted, Expand expand) {
  for (bool grew = true; grew && nodes.size() < wanted;) {
    grew = false;
    std::vector<Node> next;
    for (const Node& node : nodes) {
      const bool solved = expand(node, [&](Node child) {
        next.push_back(std::move(child));
        grew = true;
      });
      if (solved) return {node};
    }
    nodes = std::move(next);
  }
  return nodes;
}

}  // namespace truce
