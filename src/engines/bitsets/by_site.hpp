// Counts the placements that use each site, in a tree of tree.hpp. A site that is taken is credited with all
// that is found below it, and only the last pieces are credited one by one.
#pragma once

#include <map>

#include "engines/bitsets/tree.hpp"
#include "model/occupancy.hpp"
#include "run/run.hpp"

namespace truce::bitsets {

/// A cluster's root does not stand for whole placements, so that search uses no symmetry. Nor does the second
/// run of a double check.
Occupancy count_by_site(const Tree& tree, const Problem& problem, Run& run);

/// The placements below a root. There are at most a few for each cycle spent, so no count can overflow.
struct Credits {
  std::vector<std::uint64_t> by_site;
  std::uint64_t found = 0;
  std::map<std::pair<int, int>, FreeLeaves<std::uint64_t>> any_free{};  ///< by pieces left, and free sites

  FreeLeaves<std::uint64_t>& leaves_with(int left, int free);
};

/// The walk is its own tally.
template <class Kernel>
class CreditingWalk {
  using Set = typename Kernel::Set;
  using Node = typename Kernel::Node;

 public:
  CreditingWalk(const Kernel& kernel, Credits none, bool goes_below)
      : kernel_(kernel), credits_(std::move(none)), goes_below_(goes_below) {}

  Credits from(const Node& root) {
    std::vector<Node> stack(root.left + 2);
    stack[0] = root;
    credit(root.taken, below(stack.data()));
    return std::move(credits_);
  }

  static constexpr bool takes_all_at_once = true;
  Ticks work = 0;

  void one(const Choices<Set>&) { ++credits_.found; }
  void with_one_of(const Choices<Set>&, const Set& last) { add_each(last); }
  void with_two_linked(const Choices<Set>& node, Set edge, const std::vector<Set>& links) {
    for (const Set beyond = node.free - edge; edge.any();) {
      const int site = edge.take_first();
      const Set last = edge | (links[site] & beyond);
      add_each(last);
      credits_.by_site[site] += last.size();
    }
  }
  void with_any_free(const Choices<Set>& node) {
    auto& alike = credits_.leaves_with(node.left, node.free.size());
    ++alike.all;
    node.taken.for_each([&](int site) { ++alike.taken[site]; });
    node.free.for_each([&](int site) { ++alike.free[site]; });
    work += 10;
  }

 private:
  void add_each(const Set& sites) {
    credit(sites, 1);
    credits_.found += sites.size();
    work += sites.size() / 4;
  }

  void credit(const Set& taken, std::uint64_t placements) {
    taken.for_each([&](int site) { credits_.by_site[site] += placements; });
  }

  // The placements at and below the node, but for those of `with_any_free`.
  std::uint64_t below(Node* node) {
    constexpr Ticks between_polls = 1 << 14;
    const std::uint64_t before = credits_.found;
    const Set options = kernel_.options(*node, *this);
    (goes_below_ ? options : Set()).for_each([&](int site) {
      node->free.remove(site);
      if (++work > between_polls) tick(std::exchange(work, 0));
      if (kernel_.take(*node, site, node[1])) credits_.by_site[site] += below(node + 1);
    });
    return credits_.found - before;
  }

  const Kernel& kernel_;
  Credits credits_;
  bool goes_below_;
};

}  // namespace truce::bitsets
