// A contraction tree, which gives the order in which to contract a tensor network.
//
// A tensor is a table with a number for each setting of some true-or-false variables, its indices. To
// contract two is to multiply their entries, and sum over the indices that no other tensor has. Contracting
// them all gives the sum of the product over every setting. The order does not change the result, but a step
// takes time 2^i, where i is the number of indices of its two tensors together.
#pragma once

#include <optional>
#include <vector>

#include "plan/cost.hpp"

namespace truce::tree {

/// Variables, ascending.
using Axes = std::vector<int>;

struct Tree {
  struct Node {
    Axes indices;   ///< of its tensor: those that occur both under it and elsewhere
    int left = -1;  ///< a leaf has no children
    int right = -1;
  };
  std::vector<Node> nodes;  ///< the leaves first, and the root last

  /// The nodes that are not leaves, each after its children.
  [[nodiscard]] std::vector<int> steps() const;
  /// The cost of contracting the network once, with entries of one word.
  [[nodiscard]] Cost cost() const;
};

/// A first tree, by variable elimination in minimum-degree order. Every index must be in two leaves or more.
/// Returns nothing if a tensor would be far too large for annealing to repair.
std::optional<Tree> greedy_tree(std::vector<Axes> leaves, int variables);

/// A better tree, if annealing finds one. The tree is to be contracted `repeats` times, and the search takes
/// a share of that time or of `to_beat`, whichever is less.
Tree annealed(Tree tree, double repeats, double to_beat);

}  // namespace truce::tree
