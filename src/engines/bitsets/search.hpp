// The search that the kernels share.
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
//
// Symmetry saves work at the top of the tree. Placements are sorted by the first orbit of sites that they
// use, and by the subset of it that they use. Of subsets that are images of each other only one is searched.
// A cluster cannot start from a subset. It starts from one site of the orbit, and a placement with j sites
// there counts as the size of the orbit divided by j.
#pragma once

#include <algorithm>
#include <cassert>
#include <list>
#include <set>

#include "base/bits.hpp"
#include "engines/bitsets/bitsets.hpp"
#include "model/identity.hpp"
#include "model/sites.hpp"
#include "run/parts.hpp"
#include "run/threads.hpp"
#include "run/tree.hpp"

namespace truce::bitsets {

template <class Set>
struct Choices {
  Set taken;
  Set free;
  int left = 0;  ///< the most pieces that may still be added
};

/// The sites, each a single piece, and the permutations of them that keep the placements.
struct Sites {
  std::vector<Site> all;
  std::vector<std::vector<int>> symmetries;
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

template <class Kernel>
class Search final : public BitsetSearch {
  using Set = typename Kernel::Set;
  using Node = typename Kernel::Node;

 public:
  Search(const Problem& problem, Sites sites, Kernel kernel)
      : problem_(problem), sites_(std::move(sites)), kernel_(std::move(kernel)), most_(kernel_.root().left) {
    std::vector<const Permutation*> symmetries;
    for (const Permutation& symmetry : sites_.symmetries) symmetries.push_back(&symmetry);
    add_roots({kernel_.root()}, symmetries);
    for (const Site& site : sites_.all)
      pieces_.emplace_back(site.group, problem.board.square(site.squares[0]));
  }

  [[nodiscard]] Cost cost(double rival) const override {
    constexpr double worth_a_closer_look = 0.02;
    const double rough = seconds_from(40);
    return {rough > worth_a_closer_look && rough < 30 * rival ? seconds_from(600) : rough};
  }

  // The second run of a double check uses no symmetry.
  CountsBySize count(Run& run) const override {
    const std::vector<Root> roots = run.is_second() ? std::vector<Root>{{kernel_.root()}} : roots_;
    const int slices =
        seconds_from(40) < 0.05 ? 1 : std::max(7, 499 / static_cast<int>(roots.size() + 1) | 1);
    Fingerprint job("bitsets", identity_of(problem_));
    for (const Root& root : roots) job.add(root.node.taken.words, root.node.free.words);
    CountsBySize counts = sum_parts(run, job, roots.size() * slices, [&](std::size_t part) {
      const Root& root = roots[part / slices];
      Counter counter(*this, root);
      Walk(*this, counter, static_cast<int>(part % slices), slices).start(root.node);
      return counter.sums();
    });
    for (Integer& count : counts) count = divide_exactly(count, denominator);
    return counts;
  }

  // Where the order would be lost anyway, one placement gives all its images.
  bool list(const Run& run, const std::function<bool(const Placement&)>& sink) const override {
    const bool is_whole = kernel_.keeps_order() || kernel_.grows_one_cluster();
    const std::vector<Root> roots = is_whole ? std::vector<Root>{{kernel_.root()}} : roots_;
    std::list<Stretch> stretches;
    for (const Root& root : roots) {
      Stretch& first = stretches.emplace_back(Stretch{&root, root.node});
      first.options = kernel_.options(first.node, first.found);
    }
    Placement placement(problem_.pieces.size());
    bool is_wanted = true;
    std::list<Stretch> done;
    const auto give_done = [&] {
      for (; is_wanted && !done.empty(); done.pop_front()) {
        const auto give = [&](const Set& taken) {
          return give_images(taken, done.front().root->images, placement, sink);
        };
        is_wanted = std::ranges::all_of(done.front().found.all, give);
      }
    };
    while (is_wanted && !stretches.empty()) {
      advance(stretches, run, give_done);
      const auto is_open = [](const Stretch& stretch) { return stretch.options.any(); };
      done.splice(done.end(), stretches, stretches.begin(), std::ranges::find_if(stretches, is_open));
    }
    give_done();
    return is_wanted;
  }

 private:
  using Permutation = std::vector<int>;
  static constexpr int largest_orbit = 12;
  static constexpr long denominator = 27720;  // which every size of an orbit divides

  struct Root {
    Node node;
    Set orbit{};  // of a cluster's first site
    // It stands for itself and some images. Those are made by one symmetry or none from each list, the last
    // first.
    std::vector<std::vector<const Permutation*>> images{};
  };

  // Counts placements by their size, and by their sites in the root's orbit or else by their free sites.
  struct Counter : WorkTally<Set> {
    Counter(const Search& search, const Root& start)
        : root(start),
          most(search.most_),
          is_exact(search.problem_.size_mode == SizeMode::exactly),
          by_orbit(most + 1),
          by_free(most + 1) {}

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

  struct Found : WorkTally<Set> {
    static constexpr bool takes_all_at_once = false;
    std::vector<Set> all;

    void one(const Choices<Set>& node) {
      all.push_back(node.taken);
      this->work += 10;
    }
    void with_one_of(const Choices<Set>& node, const Set& last) {
      last.for_each([&](int site) { all.emplace_back(node.taken).add(site); });
      this->work += 10 * last.size();
    }
  };

  // A stretch of a list: the placements that have been found, and then those below the options that a node
  // has left.
  struct Stretch {
    const Root* root;
    Node node;
    Set options{};
    Found found{};
  };

  // Searches on from a stretch for a moment. Returns the stretches that it leaves, in order.
  std::list<Stretch> advance(Stretch& stretch) const {
    constexpr Ticks moment = 100'000;
    std::vector<Node> nodes(most_ + 2);
    std::vector<Set> options{std::exchange(stretch.options, {})};
    nodes[0] = stretch.node;
    while (!options.empty() && stretch.found.work < moment) {
      Node* const node = &nodes[options.size() - 1];
      if (!options.back().any()) {
        options.pop_back();
        continue;
      }
      const int site = options.back().take_first();
      node->free.remove(site);
      ++stretch.found.work;
      if (kernel_.take(*node, site, node[1])) options.push_back(kernel_.options(node[1], stretch.found));
    }
    tick(std::exchange(stretch.found.work, 0));
    std::list<Stretch> rest;
    for (std::size_t depth = 0; depth < options.size(); ++depth) {
      if (options[depth].any()) rest.push_front({stretch.root, std::move(nodes[depth]), options[depth]});
    }
    return rest;
  }

  // Advances the first few stretches that have options, on the threads. This one does something else first.
  void advance(std::list<Stretch>& stretches, const Run& run, const std::function<void()>& first) const {
    const std::size_t wanted = run.threads() == 1 ? 1 : 32 * run.threads();
    std::vector<typename std::list<Stretch>::iterator> open;
    for (auto stretch = stretches.begin(); stretch != stretches.end() && open.size() < wanted; ++stretch) {
      if (stretch->options.any()) open.push_back(stretch);
    }
    std::vector<std::list<Stretch>> rests(open.size());
    in_parallel(
        run, open.size(), [&](std::size_t i, int) { rests[i] = advance(*open[i]); }, first);
    for (std::size_t i = 0; i < open.size(); ++i) stretches.splice(std::next(open[i]), rests[i]);
  }

  bool give_images(const Set& taken, std::span<const std::vector<const Permutation*>> lists,
                   Placement& placement, const std::function<bool(const Placement&)>& sink) const {
    if (lists.empty()) {
      for (std::vector<Square>& group : placement) group.clear();
      taken.for_each([&](int site) { placement[pieces_[site].first].push_back(pieces_[site].second); });
      return sink(placement);
    }
    const auto give = [&](const Set& sites) {
      return give_images(sites, lists.first(lists.size() - 1), placement, sink);
    };
    return give(taken) && std::ranges::all_of(lists.back(), [&](const Permutation* symmetry) {
             Set image;
             taken.for_each([&](int site) { image.add((*symmetry)[site]); });
             return give(image);
           });
  }

  // Goes through one of several slices of the tree below a root. They take turns at the nodes of one depth,
  // and the first slice has all that is above it.
  class Walk {
   public:
    Walk(const Search& search, Counter& tally, int slice, int slices)
        : kernel_(search.kernel_), tally_(tally), slice_(slice), slices_(slices), stack_(search.most_ + 2) {}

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

  template <class AnyNode, class Visit>
  [[gnu::always_inline]] static void branch(const Kernel& kernel, AnyNode& node, Set options, AnyNode& child,
                                            Visit visit) {
    for (std::size_t w = 0; w < options.words.size(); ++w) {
      for (std::uint64_t rest = options.words[w]; rest != 0; rest &= rest - 1) {
        const int site = 64 * static_cast<int>(w) + std::countr_zero(rest);
        node.free.remove(site);
        if (kernel.take(node, site, child)) visit();
      }
    }
  }

  [[nodiscard, gnu::cold]] double seconds_from(std::size_t sample) const {
    std::vector<Node> nodes;
    for (const Root& root : roots_) nodes.push_back(root.node);
    const auto expand = [&](Node node, const auto& emit) {
      WorkTally<Set> tally;
      const Set options = kernel_.options(node, tally);
      tick(tally.work + 20 * options.size());
      Node child;
      branch(kernel_, node, options, child, [&] { emit(child); });
      return static_cast<double>(tally.work + options.size());
    };
    constexpr double seconds_per_root = 3e-6;
    return seconds_per_tick * estimate_work(std::move(nodes), sample, expand, countless) +
           seconds_per_root * static_cast<double>(roots_.size());
  }

  // The symmetries map the root's placements to each other. A large orbit leaves the fewest of them unused.
  [[gnu::cold]] void add_roots(Root root, std::vector<const Permutation*> symmetries) {
    constexpr int many_left = 7;
    constexpr std::size_t many_roots = 1500;
    const int taken = root.node.taken.size();
    const bool is_worth_it = kernel_.grows_one_cluster()
                                 ? taken == 0
                                 : taken <= 1 || (root.node.left >= many_left && roots_.size() < many_roots);
    for (WorkTally<Set> ignored; is_worth_it && !symmetries.empty();) {
      std::set<int> orbit;
      int first = -1;
      kernel_.options(root.node, ignored).for_each([&](int site) {
        if (orbit.size() > symmetries.size()) return;
        std::set<int> own{site};
        for (const Permutation* symmetry : symmetries) own.insert((*symmetry)[site]);
        if (own.size() > orbit.size()) std::tie(orbit, first) = std::tie(own, site);
      });
      if (orbit.empty()) break;
      if (orbit.size() > largest_orbit) {
        std::erase_if(symmetries, [&](const Permutation* symmetry) { return (*symmetry)[first] != first; });
        continue;
      }
      if (kernel_.grows_one_cluster()) {
        Root cluster{{}, set_of<Set>(orbit)};
        if (kernel_.take(root.node, first, cluster.node)) roots_.push_back(std::move(cluster));
      } else {
        add_subsets(root, {orbit.begin(), orbit.end()}, symmetries);
      }
      root.node.free -= set_of<Set>(orbit);
    }
    roots_.push_back(std::move(root));
  }

  // Adds roots for the subsets of the orbit that are not empty.
  [[gnu::cold]] void add_subsets(const Root& root, const std::vector<int>& orbit,
                                 const std::vector<const Permutation*>& symmetries) {
    std::vector<std::vector<int>> places;  // in the orbit, of the images of its sites
    for (const Permutation* symmetry : symmetries) {
      places.emplace_back();
      for (const int site : orbit)
        places.back().push_back(
            static_cast<int>(std::ranges::find(orbit, (*symmetry)[site]) - orbit.begin()));
    }
    std::vector<bool> is_seen(std::size_t{1} << orbit.size());
    for (unsigned subset = 1; subset < is_seen.size(); ++subset) {
      if (is_seen[subset] || std::popcount(subset) > root.node.left) continue;
      tick(100 + symmetries.size() * orbit.size());
      is_seen[subset] = true;
      std::vector<const Permutation*> images;
      std::vector<const Permutation*> kept;
      for (std::size_t s = 0; s < symmetries.size(); ++s) {
        unsigned image = 0;
        for (std::size_t i = 0; i < orbit.size(); ++i) image |= (subset >> i & 1) << places[s][i];
        if (!is_seen[image]) images.push_back(symmetries[s]);
        is_seen[image] = true;
        if (image == subset) kept.push_back(symmetries[s]);
      }
      std::optional<Node> node = with_exactly(root.node, orbit, subset);
      if (!node) continue;
      Root child{std::move(*node), {}, root.images};
      child.images.push_back(std::move(images));
      add_roots(std::move(child), std::move(kept));
    }
  }

  [[nodiscard]] std::optional<Node> with_exactly(Node node, const std::vector<int>& orbit,
                                                 unsigned subset) const {
    for (std::size_t i = 0; i < orbit.size(); ++i) {
      if ((subset >> i & 1) == 0) node.free.remove(orbit[i]);
    }
    for (Node child; subset != 0; subset &= subset - 1, std::swap(node, child)) {
      const int site = orbit[std::countr_zero(subset)];
      if (!node.free.has(site) || !kernel_.take(node, site, child)) return std::nullopt;
    }
    return node;
  }

  Problem problem_;
  Sites sites_;
  std::vector<std::pair<int, Square>> pieces_;  // the group and square of each site
  Kernel kernel_;
  int most_;
  std::vector<Root> roots_;
};

}  // namespace truce::bitsets
