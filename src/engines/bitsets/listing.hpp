// Lists the placements in a tree of tree.hpp. Threads search ahead, and the order does not depend on them.
#pragma once

#include <functional>

#include "engines/bitsets/tree.hpp"
#include "run/run.hpp"

namespace truce::bitsets {

/// Returns false if the sink stops it. Where the order would be lost anyway, one placement gives all its
/// images.
bool list(const Tree& tree, const Problem& problem, const Run& run,
          const std::function<bool(const Placement&)>& sink);

/// A stretch of a list: the placements that have been found, and then those below the options that a node has
/// left.
struct Stretch {
  const Root* root;
  std::shared_ptr<const Subtree> node;
  std::optional<WideSet> options{};    ///< unless the node itself is still to be looked at
  std::vector<std::uint64_t> found{};  ///< the set of each placement
  std::size_t words_each = 1;

  [[nodiscard]] bool is_open() const { return !options || options->any(); }
};

/// A tally that adds each placement to a stretch.
template <class Set>
struct Finder : WorkTally<Set> {
  static constexpr bool takes_all_at_once = false;
  std::vector<std::uint64_t>& found;

  void one(const Choices<Set>& node) { add(node.taken); }
  void with_one_of(const Choices<Set>& node, const Set& last) {
    last.for_each([&](int site) {
      Set taken = node.taken;
      taken.add(site);
      add(taken);
    });
  }
  void add(const Set& taken) {
    for (const std::uint64_t word : taken.words) found.push_back(word);
    this->work += 10;
  }
};

/// Searches on from a stretch for a moment. Tells `leave` of each node that has options left, in the list's
/// order.
template <class Kernel, class Leave>
void advance_from(const Kernel& kernel, const typename Kernel::Node& start, Stretch& stretch, Leave leave) {
  using Set = typename Kernel::Set;
  constexpr Ticks moment = 100'000;
  Finder<Set> finder{{}, stretch.found};
  std::vector<typename Kernel::Node> nodes(start.left + 2);
  std::vector<Set> options(nodes.size());
  nodes[0] = start;
  options[0] = stretch.options ? Set::from(*stretch.options) : kernel.options(start, finder);
  stretch.options = WideSet();
  stretch.words_each = Set().words.size();
  int depth = 0;
  while (depth >= 0 && finder.work < moment) {
    if (!options[depth].any()) {
      --depth;
      continue;
    }
    const int site = options[depth].take_first();
    nodes[depth].free.remove(site);
    ++finder.work;
    if (!kernel.take(nodes[depth], site, nodes[depth + 1])) continue;
    ++depth;
    options[depth] = kernel.options(nodes[depth], finder);
  }
  tick(finder.work);
  for (; depth >= 0; --depth) {
    if (options[depth].any()) leave(nodes[depth], options[depth]);
  }
}

}  // namespace truce::bitsets
