// The kernel for a number of attacking pairs.
//
// A line with p riders on it has p - 1 attacks, since each blocks those behind it. So a new piece adds one
// attack for each of its lines that already has a piece, and one for each piece that it meets by a leap. A
// node keeps, for each c, the sites at which a piece would add more than c.
#pragma once

#include "engines/bitsets/kernel.hpp"

namespace truce::bitsets {

struct AttackRules {
  static constexpr int most_levels = 10;

  std::vector<std::vector<int>> lines;
  Graph leaps;     ///< no two sites are joined in two ways
  int levels = 0;  ///< no site adds more attacks than this, or else no placement may have so many
};

template <int Words>
class AttackKernel : public SimpleKernel {
 public:
  using Set = Bits<Words>;

  struct Node : Choices<Set> {
    int attacks = 0;
    std::array<Set, AttackRules::most_levels> adds_over{};
  };

  AttackKernel(const Problem& problem, const std::vector<Site>& sites, const AttackRules& rules)
      : is_exact_(problem.size_mode == SizeMode::exactly),
        attacks_(problem.attacks),
        levels_(rules.levels),
        lines_at_(sites.size()) {
    for (int site = 0; site < std::ssize(sites); ++site) {
      root_.free.add(site);
      leaps_.push_back(set_of<Set>(rules.leaps[site]));
    }
    for (const std::vector<int>& line : rules.lines) {
      for (const int site : line) lines_at_[site].push_back(set_of<Set>(line));
    }
    root_.left = static_cast<int>(std::min<long>(problem.total_size(), std::ssize(sites) + 1));
  }

  [[nodiscard]] const Node& root() const { return root_; }

  bool take(const Node& parent, int site, Node& child) const {
    child.taken = parent.taken;
    child.taken.add(site);
    child.left = parent.left - 1;
    child.attacks = parent.attacks;
    for (int c = 0; c < levels_; ++c) child.attacks += parent.adds_over[c].has(site) ? 1 : 0;
    const long spare = attacks_.most - child.attacks;
    // The lines and leaps of one site are disjoint, so each other site gains at most one attack.
    Set raised = leaps_[site];
    for (const Set& line : lines_at_[site]) raised |= (line & parent.taken).any() ? Set() : line;
    for (int c = 0; c < levels_; ++c)
      child.adds_over[c] = parent.adds_over[c] | (c == 0 ? raised : raised & parent.adds_over[c - 1]);
    child.free = parent.free - child.taken - (spare < levels_ ? child.adds_over[spare] : Set());
    return true;
  }

  template <class Tally>
  Set options(const Node& node, Tally& tally) const {
    tally.work += Words * (2 + levels_ / 2);
    const long lacking = attacks_.least - node.attacks;
    if (lacking <= 0 && (!is_exact_ || node.left == 0)) tally.one(node);
    if (node.left == 0 || lacking > long{node.left} * levels_) return {};
    if (node.left > 1) return is_exact_ && node.free.size() < node.left ? Set() : node.free;
    tally.with_one_of(node, lacking > 0 ? node.free & node.adds_over[lacking - 1] : node.free);
    return {};
  }

 private:
  bool is_exact_;
  Interval attacks_;
  int levels_;
  std::vector<std::vector<Set>> lines_at_;
  std::vector<Set> leaps_;
  Node root_;
};

}  // namespace truce::bitsets
