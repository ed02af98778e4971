// The kernel for a number of squares that are empty and unattacked. A node keeps those squares, which a new
// piece can only make fewer.
#pragma once

#include "engines/bitsets/kernel.hpp"

namespace truce::bitsets {

struct UnattackedRules {
  std::vector<std::vector<int>>
      covers;  ///< for each square, the sites from which a piece stands on it or attacks it
  Graph conflicts;
  Interval bare;  ///< the number of covers that are to have no piece
};

template <int Words>
class UnattackedKernel : public SimpleKernel {
 public:
  using Set = Bits<Words>;

  struct Node : Choices<Set> {
    Set bare;
  };

  UnattackedKernel(const Problem& problem, const std::vector<Site>& sites, const UnattackedRules& rules)
      : is_exact_(problem.size_mode == SizeMode::exactly), wanted_(rules.bare), covered_(sites.size()) {
    for (int cover = 0; cover < std::ssize(rules.covers); ++cover) {
      root_.bare.add(cover);
      for (const int site : rules.covers[cover]) covered_[site].add(cover);
    }
    for (int site = 0; site < std::ssize(sites); ++site) {
      root_.free.add(site);
      conflicts_.emplace_back(set_of<Set>(rules.conflicts[site])).add(site);
      most_covered_ = std::max(most_covered_, covered_[site].size());
    }
    root_.left = static_cast<int>(std::min<long>(problem.total_size(), std::ssize(sites) + 1));
  }

  [[nodiscard]] const Node& root() const { return root_; }

  bool take(const Node& parent, int site, Node& child) const {
    child.taken = parent.taken;
    child.taken.add(site);
    child.free = parent.free - conflicts_[site];
    child.left = parent.left - 1;
    child.bare = parent.bare - covered_[site];
    return child.bare.size() >= wanted_.least;
  }

  template <class Tally>
  Set options(const Node& node, Tally& tally) const {
    tally.work += 2 * Words;
    const int bare = node.bare.size();
    if (wanted_.allows(bare) && (!is_exact_ || node.left == 0)) tally.one(node);
    if (node.left == 0 || bare - long{node.left} * most_covered_ > wanted_.most) return {};
    if (node.left > 1) return node.free;
    Set last;
    node.free.for_each([&](int site) {
      if (wanted_.allows((node.bare - covered_[site]).size())) last.add(site);
    });
    tally.work += node.free.size() * (1 + Words) / 3;
    tally.with_one_of(node, last);
    return {};
  }

 private:
  bool is_exact_;
  Interval wanted_;
  int most_covered_ = 0;  // by one site
  std::vector<Set> covered_;
  std::vector<Set> conflicts_;  // of each site, with itself
  Node root_;
};

}  // namespace truce::bitsets
