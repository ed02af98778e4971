#include "engines/bitsets/by_site.hpp"

#include "model/identity.hpp"
#include "run/parts.hpp"

namespace truce::bitsets {

FreeLeaves<std::uint64_t>& Credits::leaves_with(int left, int free) {
  return any_free.try_emplace({left, free}, by_site.size()).first->second;
}

Occupancy count_by_site(const Tree& tree, const Problem& problem, Run& run) {
  const Credits none{std::vector<std::uint64_t>(tree.sites.all.size())};
  const auto sums_from = [&](const Root& root, bool goes_below) {
    const Credits credits = root.node->credit(none, goes_below);
    Occupancy sums{credits.found};
    sums.insert(sums.end(), credits.by_site.begin(), credits.by_site.end());
    for (const auto& [kind, alike] : credits.any_free) {
      const auto [left, free] = kind;
      std::vector<long> numbers;
      for (int more = problem.size_mode == SizeMode::exactly ? left : 0; more <= std::min(left, free); ++more)
        numbers.push_back(more);
      alike.credit(free, numbers, sums);
    }
    for (const auto& symmetries : root.images) {
      for (Integer& sum : sums) sum *= 1 + symmetries.size();
    }
    return sums;
  };

  // Each child of a root is a part.
  const bool is_whole = run.is_second() || tree.top->grows_one_cluster();
  Occupancy at_roots;
  std::vector<Root> parts;
  for (const Root& root : is_whole ? tree.whole() : tree.roots) {
    add_to(at_roots, sums_from(root, false));
    const Subtree::Pointer rest = root.node->without({});
    Ticks ignored = 0;
    rest->options(ignored).for_each([&](int site) {
      if (Subtree::Pointer child = rest->split_off(site)) parts.push_back({std::move(child), root.images});
    });
  }
  Fingerprint job("bitsets by site", identity_of(problem));
  for (const Root& part : parts) job.add(part.node->choices().taken.words, part.node->choices().free.words);
  Occupancy by_site =
      sum_parts(run, job, parts.size(), [&](std::size_t part) { return sums_from(parts[part], true); });
  add_to(by_site, at_roots);
  return is_whole ? by_site : spread_over_images(by_site, tree.sites.symmetries);
}

}  // namespace truce::bitsets
