// Counts the placements in a tree of tree.hpp, in parts.
#pragma once

#include <cassert>

#include "engines/bitsets/tree.hpp"
#include "run/run.hpp"

namespace truce::bitsets {

/// The second run of a double check uses no symmetry.
CountsBySize count(const Tree& tree, const Problem& problem, Run& run);

/// The placements below a root, for each number of pieces left: by their sites in the root's orbit, or else
/// by their free sites.
struct Leaves {
  bool is_exact = false;
  std::vector<std::array<std::uint64_t, largest_orbit + 3>> by_orbit;
  std::vector<std::vector<std::uint64_t>> by_free;
};

/// Goes through one of several slices of the tree below a root. They take turns at the nodes of one depth,
/// and the first slice has all that is above it.
template <class Kernel>
class CountingWalk {
  using Set = typename Kernel::Set;
  using Node = typename Kernel::Node;

 public:
  CountingWalk(const Kernel& kernel, Leaves none, const Set& orbit, int slice, int slices)
      : kernel_(kernel),
        tally_{std::move(none), {}, orbit},
        slice_(slice),
        slices_(slices),
        stack_(tally_.by_orbit.size() + 1) {}

  Leaves from(const Node& root) {
    deal(root, slices_ > 1 ? 2 : 0);
    tick(tally_.work);
    return std::move(tally_);
  }

 private:
  struct Counter : Leaves, WorkTally<Set> {
    Set orbit;

    void one(const Choices<Set>& node) { ++by_orbit[node.left][(node.taken & orbit).size()]; }
    void with_one_of(const Choices<Set>& node, const Set& last) {
      std::uint64_t* const counts = &by_orbit[node.left - 1][(node.taken & orbit).size()];
      counts[0] += (last - orbit).size();
      counts[1] += (last & orbit).size();
    }
    void with_two_linked(const Choices<Set>& node, const Set& edge, const std::vector<Set>& links) {
      std::uint64_t* const counts = &by_orbit[0][(node.taken & orbit).size()];
      const Set beyond = node.free - edge;
      const Set in_orbit = beyond & orbit;
      const std::array parts{edge - orbit, edge & orbit};
      for (const int j : {0, 1}) {
        const std::uint64_t size = parts[j].size();
        std::uint64_t all = 0;
        std::uint64_t some = 0;
        parts[j].for_each([&](int site) {
          all += (links[site] & beyond).size();
          if (in_orbit.any()) some += (links[site] & in_orbit).size();
        });
        counts[j] += all - some;
        counts[j + 1] += some;
        counts[j + j] += size * (size - 1) / 2;
      }
      counts[1] += std::uint64_t{1} * parts[0].size() * parts[1].size();
    }
    void with_any_free(const Choices<Set>& node) {
      if (by_free[node.left].empty()) by_free[node.left].resize(Set::capacity + 1);
      ++by_free[node.left][node.free.size()];
    }
  };

  // Most nodes have one piece left. This tally of one node's children keeps their sums in registers.
  struct LastPieces : WorkTally<Set> {
    Counter& counter;
    Set orbit;
    Set shared;  // the parent's sites in it
    std::uint64_t all = 0;
    std::uint64_t in_orbit = 0;

    void one(const Choices<Set>& node) { counter.one(node); }
    void with_any_free(const Choices<Set>& node) {
      if (!counter.is_exact) one(node);
      with_one_of(node, node.free);
    }
    void with_one_of(const Choices<Set>& node, const Set& last) {
      if (!((node.taken & orbit) == shared)) return counter.with_one_of(node, last);
      all += last.size();
      in_orbit += orbit.any() ? (last & orbit).size() : 0;
    }
    void finish() const {
      counter.by_orbit[0][shared.size()] += all - in_orbit;
      counter.by_orbit[0][shared.size() + 1] += in_orbit;
      counter.work += this->work / 2;
    }
  };

  // Visits each child of the node, which loses the options as it goes.
  template <class AnyNode, class Visit>
  [[gnu::always_inline]] void branch(AnyNode& node, Set options, AnyNode& child, Visit visit) const {
    for (std::size_t w = 0; w < options.words.size(); ++w) {
      for (std::uint64_t rest = options.words[w]; rest != 0; rest &= rest - 1) {
        const int site = 64 * static_cast<int>(w) + std::countr_zero(rest);
        node.free.remove(site);
        if (kernel_.take(node, site, child)) visit();
      }
    }
  }

  [[gnu::noinline]] void deal(Node node, int depth) {
    if (depth == 0 && dealt_++ % slices_ != slice_) return;
    WorkTally<Set> ignored;
    const Set options =
        depth == 0 || slice_ == 0 ? kernel_.options(node, tally_) : kernel_.options(node, ignored);
    if (depth == 0) return kernel_.with_leanest(node, [&](const auto& lean) { descend(lean, options); });
    Node child;
    branch(node, options, child, [&] { deal(child, depth - 1); });
  }

  template <class AnyNode>
  [[gnu::flatten, gnu::noinline]] void descend(const AnyNode& parent, Set options) {
    constexpr Ticks between_polls = 1 << 14;
    if (tally_.work > between_polls) tick(std::exchange(tally_.work, 0));
    tally_.work += options.size();
    if constexpr (std::is_trivially_copyable_v<AnyNode>) {
      AnyNode node = parent;
      AnyNode child = parent;
      if (node.left != 2) return branch(node, options, child, [&] { descend_from(child); });
      LastPieces last{{}, tally_, tally_.orbit, node.taken & tally_.orbit};
      branch(node, options, child, [&] {
        [[maybe_unused]] const Set none = kernel_.options(child, last);
        assert(!none.any());
      });
      last.finish();
    } else {  // the stack keeps the nodes' memory
      Node& node = stack_[stack_.size() - 2 - parent.left];
      if (&node != &parent) node = parent;
      branch(node, options, (&node)[1], [&] { descend_from((&node)[1]); });
    }
  }

  template <class AnyNode>
  void descend_from(const AnyNode& node) {
    const Set options = kernel_.options(node, tally_);
    if (!options.any()) return;
    if constexpr (std::is_trivially_copyable_v<AnyNode>) {
      descend(AnyNode(node), options);  // a copy, so that the node itself needs no address
    } else {
      descend(node, options);
    }
  }

  const Kernel& kernel_;
  Counter tally_;
  int slice_;
  int slices_;
  long dealt_ = 0;
  std::vector<Node> stack_;
};

}  // namespace truce::bitsets
