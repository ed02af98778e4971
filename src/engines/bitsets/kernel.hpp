// What the kernels have in common.
//
// A node has the sites that are taken and those that are still free. The kernel names some options, of which
// any larger placement has at least one. Each child takes one, and gives up those before it. A kernel has:
//   Set, Node            a bitset of sites, and a struct derived from Choices<Set>
//   root                 the node at which nothing is taken
//   take                 which makes a child, and returns false if that has no placement
//   options              which also tells a tally of the placements that will not be found below the node.
//                        With one piece left, that is all of them.
//   with_leanest         which may pass a node on in a smaller type that those two also take
//   keeps_order          whether it mostly takes the sites in order, and so lists placements in order
//   grows_one_cluster    whether a node's taken sites must have been options, one after another
#pragma once

#include "base/bits.hpp"
#include "base/ticks.hpp"
#include "model/sites.hpp"

namespace truce::bitsets {

template <class Set>
struct Choices {
  Set taken;
  Set free;
  int left = 0;  ///< the most pieces that may still be added
};

/// The answers of a kernel that takes its sites in order, and has one kind of node.
struct SimpleKernel {
  [[nodiscard]] static bool keeps_order() { return true; }
  [[nodiscard]] static bool grows_one_cluster() { return false; }

  template <class Node, class Visit>
  static void with_leanest(const Node& node, Visit visit) {
    visit(node);
  }
};

template <class Set, class Range>
Set set_of(const Range& members) {
  Set set;
  for (const int member : members) set.add(member);
  return set;
}

/// A tally that keeps only the work, in ticks. Its functions are told of a node that is a placement, of one
/// that becomes a placement with any one of some sites, and of one that stays a placement with any of its
/// free sites.
template <class Set>
struct WorkTally {
  static constexpr bool takes_all_at_once = true;
  Ticks work = 0;

  void one(const Choices<Set>&) {}
  void with_one_of(const Choices<Set>&, const Set&) {}
  void with_any_free(const Choices<Set>&) {}
  /// Any two sites of the edge will do, and so will one of them with a free site that is linked to it.
  void with_two_linked(const Choices<Set>&, const Set& /*edge*/, const std::vector<Set>& /*links*/) {}
};

}  // namespace truce::bitsets
