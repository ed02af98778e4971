#include "engines/bitsets/counting.hpp"

#include "model/identity.hpp"
#include "run/parts.hpp"

namespace truce::bitsets {
namespace {

constexpr long denominator = 27720;  // which every size of an orbit divides

// The placements of each size that the root stands for, times the denominator.
Sums sums_of(const Leaves& leaves, const Root& root) {
  const auto& [is_exact, by_orbit, by_free] = leaves;
  const int most = static_cast<int>(by_orbit.size()) - 1;
  Sums sums(most + 1);
  for (int left = 0; left <= most; ++left) {
    for (int j = 0; j <= largest_orbit; ++j) {
      if (by_orbit[left][j] > 0)
        sums[most - left] += Integer(by_orbit[left][j]) * (denominator / std::max(1, j));
    }
    for (int free = 0; free < std::ssize(by_free[left]); ++free) {
      for (int more = is_exact ? left : 0; by_free[left][free] > 0 && more <= std::min(left, free); ++more)
        sums[most - left + more] += binomial(free, more) * by_free[left][free] * denominator;
    }
  }
  long images = std::max(1, root.orbit.size());
  for (const auto& symmetries : root.images) images *= 1 + std::ssize(symmetries);
  for (Integer& sum : sums) sum *= images;
  return sums;
}

}  // namespace

CountsBySize count(const Tree& tree, const Problem& problem, Run& run) {
  const std::vector<Root> roots = run.is_second() ? tree.whole() : tree.roots;
  const int slices =
      tree.seconds_from(40) < 0.05 ? 1 : std::max(7, 499 / static_cast<int>(roots.size() + 1) | 1);
  Fingerprint job("bitsets", identity_of(problem));
  for (const Root& root : roots) job.add(root.node->choices().taken.words, root.node->choices().free.words);
  Leaves none{problem.size_mode == SizeMode::exactly};
  none.by_orbit.resize(tree.top->choices().left + 1);
  none.by_free.resize(none.by_orbit.size());
  CountsBySize counts = sum_parts(run, job, roots.size() * slices, [&](std::size_t part) {
    const Root& root = roots[part / slices];
    return sums_of(root.node->count(none, root.orbit, static_cast<int>(part % slices), slices), root);
  });
  for (Integer& sum : counts) sum = divide_exactly(sum, denominator);
  return counts;
}

}  // namespace truce::bitsets
