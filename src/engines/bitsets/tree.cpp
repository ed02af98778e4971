#include "engines/bitsets/tree.hpp"

#include <algorithm>
#include <cmath>

#include "plan/cost.hpp"
#include "run/tree.hpp"

namespace truce::bitsets {
namespace {

Subtree::Pointer with_exactly(const Subtree& parent, const std::vector<int>& orbit, unsigned subset) {
  WideSet others;
  for (std::size_t i = 0; i < orbit.size(); ++i) {
    if ((subset >> i & 1) == 0) others.add(orbit[i]);
  }
  Subtree::Pointer node = parent.without(others);
  for (; node && subset != 0; subset &= subset - 1) {
    const int site = orbit[std::countr_zero(subset)];
    node = node->choices().free.has(site) ? node->split_off(site) : nullptr;
  }
  return node;
}

}  // namespace

Tree::Tree(Sites own_sites, std::shared_ptr<const void> own_kernel, Subtree::Pointer own_top)
    : sites(std::move(own_sites)), kernel(std::move(own_kernel)), top(std::move(own_top)) {
  std::vector<const Permutation*> symmetries;
  for (const Permutation& symmetry : sites.symmetries) symmetries.push_back(&symmetry);
  add_roots({top}, symmetries);
}

double Tree::seconds_from(std::size_t sample) const {
  std::vector<Subtree::Pointer> nodes;
  for (const Root& root : roots) nodes.push_back(root.node->without({}));
  const auto expand = [](const Subtree::Pointer& node, const auto& emit) {
    Ticks work = 0;
    const WideSet options = node->options(work);
    tick(work + 20 * options.size());
    options.for_each([&](int site) {
      if (Subtree::Pointer child = node->split_off(site)) emit(std::move(child));
    });
    return static_cast<double>(work + options.size());
  };
  // About the square root of the number of ways to go on, if no rule stood in the way.
  const auto promise = [](const Subtree::Pointer& node) {
    const Choices<WideSet> choices = node->choices();
    const double free = choices.free.size();
    const double more = std::min<double>(choices.left, free / 2);
    return more > 0 ? std::exp2(std::min(more * std::log2(2 * free / more), 1000.0) / 2) : 1;
  };
  constexpr double seconds_per_root = 3e-6;
  return seconds_per_tick * estimate_work(std::move(nodes), sample, expand, promise) +
         seconds_per_root * static_cast<double>(roots.size());
}

// The symmetries map the root's placements to each other. A large orbit leaves the fewest of them unused.
void Tree::add_roots(Root root, std::vector<const Permutation*> symmetries) {
  constexpr int many_left = 7;
  constexpr std::size_t many_roots = 1500;
  const Choices<WideSet> choices = root.node->choices();
  const int taken = choices.taken.size();
  const bool is_worth_it = top->grows_one_cluster()
                               ? taken == 0
                               : taken <= 1 || (choices.left >= many_left && roots.size() < many_roots);
  for (Ticks ignored = 0; is_worth_it && !symmetries.empty();) {
    std::vector<int> orbit;
    int first = -1;
    root.node->options(ignored).for_each([&](int site) {
      if (orbit.size() > symmetries.size()) return;
      std::vector<int> own{site};
      for (const Permutation* symmetry : symmetries) own.push_back((*symmetry)[site]);
      std::ranges::sort(own);
      own.erase(std::unique(own.begin(), own.end()), own.end());
      if (own.size() > orbit.size()) std::tie(orbit, first) = std::tie(own, site);
    });
    if (orbit.empty()) break;
    if (orbit.size() > largest_orbit) {
      std::erase_if(symmetries, [&](const Permutation* symmetry) { return (*symmetry)[first] != first; });
      continue;
    }
    if (!top->grows_one_cluster()) {
      add_subsets(root, orbit, symmetries);
    } else if (Subtree::Pointer cluster = root.node->without({})->split_off(first)) {
      roots.push_back({std::move(cluster), {}, set_of<WideSet>(orbit)});
    }
    root.node = root.node->without(set_of<WideSet>(orbit));
  }
  roots.push_back(std::move(root));
}

// Adds roots for the subsets of the orbit that are not empty.
void Tree::add_subsets(const Root& root, const std::vector<int>& orbit,
                       const std::vector<const Permutation*>& symmetries) {
  const int left = root.node->choices().left;
  std::vector<std::vector<int>> places;  // in the orbit, of the images of its sites
  for (const Permutation* symmetry : symmetries) {
    places.emplace_back();
    for (const int site : orbit)
      places.back().push_back(static_cast<int>(std::ranges::find(orbit, (*symmetry)[site]) - orbit.begin()));
  }
  std::vector<bool> is_seen(std::size_t{1} << orbit.size());
  for (unsigned subset = 1; subset < is_seen.size(); ++subset) {
    if (is_seen[subset] || std::popcount(subset) > left) continue;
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
    Root child{with_exactly(*root.node, orbit, subset), root.images};
    if (!child.node) continue;
    child.images.push_back(std::move(images));
    add_roots(std::move(child), std::move(kept));
  }
}

}  // namespace truce::bitsets
