// Lists the placements in a tree of tree.hpp. Threads search ahead, and the order does not depend on them.
#pragma once

#include <list>

#include "engines/bitsets/tree.hpp"
#include "run/threads.hpp"

namespace truce::bitsets {

template <class Kernel>
class Listing {
  using Set = typename Kernel::Set;
  using Node = typename Kernel::Node;
  using Root = typename Tree<Kernel>::Root;

 public:
  Listing(const Tree<Kernel>& tree, const Problem& problem)
      : tree_(tree), kernel_(tree.kernel), groups_(problem.pieces.size()) {
    for (const Site& site : tree.sites.all)
      pieces_.emplace_back(site.group, problem.board.square(site.squares[0]));
  }

  /// Returns false if the sink stops it. Where the order would be lost anyway, one placement gives all its
  /// images.
  bool list(const Run& run, const std::function<bool(const Placement&)>& sink) const {
    const bool is_whole = kernel_.keeps_order() || kernel_.grows_one_cluster();
    const std::vector<Root> roots = is_whole ? tree_.whole() : tree_.roots;
    std::list<Stretch> stretches;
    for (const Root& root : roots) {
      Stretch& first = stretches.emplace_back(Stretch{&root, root.node});
      first.options = kernel_.options(first.node, first.found);
    }
    Placement placement(groups_);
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
    std::vector<Node> nodes(tree_.most_pieces() + 2);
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

  const Tree<Kernel>& tree_;
  const Kernel& kernel_;
  std::size_t groups_;
  std::vector<std::pair<int, Square>> pieces_;  // the group and square of each site
};

}  // namespace truce::bitsets
