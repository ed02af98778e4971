// Counts the placements in a tree of tree.hpp, in parts.
#pragma once

#include <cassert>

#include "engines/bitsets/tree.hpp"
#include "model/identity.hpp"
#include "run/parts.hpp"

namespace truce::bitsets {

template <class Kernel>
class Counting {
  using Set = typename Kernel::Set;
  using Node = typename Kernel::Node;
  using Root = typename Tree<Kernel>::Root;

 public:
  /// The second run of a double check uses no symmetry.
  static CountsBySize count(const Tree<Kernel>& tree, const Problem& problem, Run& run) {
    const std::vector<Root> roots = run.is_second() ? tree.whole() : tree.roots;
    const int slices =
        tree.seconds_from(40) < 0.05 ? 1 : std::max(7, 499 / static_cast<int>(roots.size() + 1) | 1);
    Fingerprint job("bitsets", identity_of(problem));
    for (const Root& root : roots) job.add(root.node.taken.words, root.node.free.words);
    CountsBySize counts = sum_parts(run, job, roots.size() * slices, [&](std::size_t part) {
      const Root& root = roots[part / slices];
      Counter counter(root, tree.most_pieces(), problem.size_mode == SizeMode::exactly);
      Walk(tree.kernel, counter, static_cast<int>(part % slices), slices).start(root.node);
      return counter.sums();
    });
    for (Integer& count : counts) count = divide_exactly(count, denominator);
    return counts;
  }

 private:
  static constexpr long denominator = 27720;  // which every size of an orbit divides

  // Counts placements by their size, and by their sites in the root's orbit or else by their free sites.
  struct Counter : WorkTally<Set> {
    Counter(const Root& start, int most_pieces, bool has_exact_size)
        : root(start), most(most_pieces), is_exact(has_exact_size), by_orbit(most + 1), by_free(most + 1) {}

    void one(const Choices<Set>& node) { ++by_orbit[node.left][(node.taken & root.orbit).size()]; }
    void with_one_of(const Choices<Set>& node, const Set& last) {
      std::uint64_t* const counts = &by_orbit[node.left - 1][(node.taken & root.orbit).size()];
      counts[0] += (last - root.orbit).size();
      counts[1] += (last & root.orbit).size();
    }
    void with_two_linked(const Choices<Set>& node, const Set& edge, const std::vector<Set>& links) {
      std::uint64_t* const counts = &by_orbit[0][(node.taken & root.orbit).size()];
      const Set beyond = node.free - edge;
      const Set in_orbit = beyond & root.orbit;
      const std::array parts{edge - root.orbit, edge & root.orbit};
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

    [[nodiscard]] Sums sums() const {
      Sums sums(most + 1);
      for (int left = 0; left <= most; ++left) {
        for (int j = 0; j <= largest_orbit; ++j) {
          if (by_orbit[left][j] > 0)
            sums[most - left] += Integer(by_orbit[left][j]) * (denominator / std::max(1, j));
        }
        for (int free = 0; free < std::ssize(by_free[left]); ++free) {
          for (int more = is_exact ? left : 0; by_free[left][free] > 0 && more <= std::min(left, free);
               ++more)
            sums[most - left + more] += binomial(free, more) * by_free[left][free] * denominator;
        }
      }
      long images = std::max(1, root.orbit.size());
      for (const auto& symmetries : root.images) images *= 1 + std::ssize(symmetries);
      for (Integer& sum : sums) sum *= images;
      return sums;
    }

    const Root& root;
    int most;
    bool is_exact;
    std::vector<std::array<std::uint64_t, largest_orbit + 3>> by_orbit;  // for each number of pieces left
    std::vector<std::vector<std::uint64_t>> by_free;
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

  // Goes through one of several slices of the tree below a root. They take turns at the nodes of one depth,
  // and the first slice has all that is above it.
  class Walk {
   public:
    Walk(const Kernel& kernel, Counter& tally, int slice, int slices)
        : kernel_(kernel), tally_(tally), slice_(slice), slices_(slices), stack_(tally.most + 2) {}

    void start(const Node& root) {
      deal(root, slices_ > 1 ? 2 : 0);
      tick(tally_.work);
    }

   private:
    [[gnu::noinline]] void deal(Node node, int depth) {
      if (depth == 0 && dealt_++ % slices_ != slice_) return;
      WorkTally<Set> ignored;
      const Set options =
          depth == 0 || slice_ == 0 ? kernel_.options(node, tally_) : kernel_.options(node, ignored);
      if (depth == 0) return kernel_.with_leanest(node, [&](const auto& lean) { descend(lean, options); });
      Node child;
      branch(kernel_, node, options, child, [&] { deal(child, depth - 1); });
    }

    template <class AnyNode>
    [[gnu::flatten, gnu::noinline]] void descend(const AnyNode& parent, Set options) {
      constexpr Ticks between_polls = 1 << 14;
      if (tally_.work > between_polls) tick(std::exchange(tally_.work, 0));
      tally_.work += options.size();
      if constexpr (std::is_trivially_copyable_v<AnyNode>) {
        AnyNode node = parent;
        AnyNode child = parent;
        if (node.left != 2) return branch(kernel_, node, options, child, [&] { descend_from(child); });
        LastPieces last{{}, tally_, tally_.root.orbit, node.taken & tally_.root.orbit};
        branch(kernel_, node, options, child, [&] {
          [[maybe_unused]] const Set none = kernel_.options(child, last);
          assert(!none.any());
        });
        last.finish();
      } else {  // the stack keeps the nodes' memory
        Node& node = stack_[stack_.size() - 2 - parent.left];
        if (&node != &parent) node = parent;
        branch(kernel_, node, options, (&node)[1], [&] { descend_from((&node)[1]); });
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
    Counter& tally_;
    int slice_;
    int slices_;
    long dealt_ = 0;
    std::vector<Node> stack_;
  };
};

}  // namespace truce::bitsets
