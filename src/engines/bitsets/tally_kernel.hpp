// The kernel for the number of squares that are attacked so many times, by pieces of one plain kind.
//
// A piece that blocks another's ride carries it on. So a square has one attacker for each ride that reaches
// it from any piece, whatever stands between, and a new piece never takes an attacker away. A node keeps the
// squares that each ride reaches, and those that have at least one attacker, at least two, and so on.
#pragma once

#include "engines/bitsets/kernel.hpp"

namespace truce::bitsets {

struct TallyRules {
  static constexpr int most_rides = 8;
  static constexpr int most_levels = 9;

  /// What a piece attacks from each site on an empty board. No site is in two of its lists.
  struct Targets {
    std::vector<int> unblocked;
    std::array<std::vector<int>, most_rides> by_ride;
  };
  std::vector<Targets> targets;
  bool counts_empty = false;
  bool counts_pieces = false;
  Interval attackers;  ///< that a subject must have to count
  Interval tally;      ///< the subjects that must count

  /// The least number of attackers that need not be told from a larger one.
  [[nodiscard]] long levels() const {
    return attackers.most == Interval::unlimited ? attackers.least : attackers.most + 1;
  }
};

template <int Words>
class TallyKernel : public SimpleKernel {
 public:
  using Set = Bits<Words>;
  using Rides = std::array<Set, TallyRules::most_rides>;

  struct Node : Choices<Set> {
    Rides reached;
    std::array<Set, TallyRules::most_levels + 1> at_least;
  };

  TallyKernel(const Problem& problem, const std::vector<Site>& sites, const TallyRules& rules)
      : is_exact_(problem.size_mode == SizeMode::exactly),
        levels_(static_cast<int>(rules.levels())),
        least_(static_cast<int>(rules.attackers.least)),
        has_most_(rules.attackers.most != Interval::unlimited),
        wanted_(rules.tally) {
    for (const auto& [unblocked, by_ride] : rules.targets) {
      root_.free.add(static_cast<int>(reach_.size()));
      reach_.push_back(unblocked_.emplace_back(set_of<Set>(unblocked)));
      std::ranges::transform(by_ride, rides_.emplace_back().begin(), set_of<Set, std::vector<int>>);
      for (const Set& ride : rides_.back()) reach_.back() |= ride;
      most_reached_ = std::max(most_reached_, reach_.back().size());
    }
    root_.at_least[0] = root_.free;
    root_.left = static_cast<int>(std::min<long>(problem.total_size(), std::ssize(sites) + 1));
    if (rules.counts_empty) if_empty_ = root_.free;
    if (rules.counts_pieces) if_taken_ = root_.free;
  }

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] static bool keeps_order() { return false; }

  bool take(const Node& parent, int site, Node& child) const {
    child.taken = parent.taken;
    child.taken.add(site);
    child.free = parent.free;
    child.free.remove(site);
    child.left = parent.left - 1;
    if (is_exact_ && child.free.size() < child.left) return false;
    const Set attacked = newly_attacked(parent, site);
    for (int ride = 0; ride < TallyRules::most_rides; ++ride)
      child.reached[ride] = parent.reached[ride] | rides_[site][ride];
    child.at_least[0] = parent.at_least[0];
    for (int level = 1; level <= levels_; ++level)
      child.at_least[level] = parent.at_least[level] | (parent.at_least[level - 1] & attacked);
    return true;
  }

  template <class Tally>
  Set options(const Node& node, Tally& tally) const {
    tally.work += 2 * Words;
    const Set now = within(node, 0, 0);
    const Set subjects = subjects_of(node.taken);
    if ((!is_exact_ || node.left == 0) && wanted_.allows((now & subjects).size())) tally.one(node);
    if (node.left == 0 || !may_be_wanted(node)) return {};
    if (node.left > 1) return node.free;
    const Set if_attacked = within(node, 1, 1);
    const Set gains = (if_attacked - now) & subjects;
    const long shortfall = wanted_.least - (now & subjects).size() - (if_taken_.any() ? 1 : 0);
    Set last;
    node.free.for_each([&](int site) {
      if ((gains & reach_[site]).size() < shortfall) return;
      tally.work += Words;
      Set taken = node.taken;
      taken.add(site);
      const Set attacked = newly_attacked(node, site);
      if (wanted_.allows((((now - attacked) | (if_attacked & attacked)) & subjects_of(taken)).size()))
        last.add(site);
    });
    tally.work += node.free.size() * (1 + Words) / 6;
    if (last.any()) tally.with_one_of(node, last);
    return {};
  }

 private:
  [[nodiscard]] Set newly_attacked(const Node& node, int site) const {
    Set attacked = unblocked_[site];
    for (int ride = 0; ride < TallyRules::most_rides; ++ride)
      attacked |= rides_[site][ride] - node.reached[ride];
    return attacked;
  }

  [[nodiscard]] Set subjects_of(const Set& taken) const { return (if_empty_ - taken) | (if_taken_ & taken); }

  // The squares that would have enough attackers with `enough` more, and not too many with `spare` more.
  [[nodiscard]] Set within(const Node& node, int enough, int spare) const {
    const Set& high = node.at_least[std::max(least_ - enough, 0)];
    return has_most_ ? high - node.at_least[std::max(levels_ - spare, 0)] : high;
  }

  // A new piece adds at most one attacker to a square. It makes or unmakes at most one subject, and an empty
  // square for it must be found among all those that there are.
  [[nodiscard]] bool may_be_wanted(const Node& node) const {
    const Set subjects = subjects_of(node.taken);
    const int made = if_taken_.any() ? node.left : 0;
    const int room = subjects.size() + made - (is_exact_ && if_empty_.any() ? node.left : 0);
    const int hopes = (within(node, node.left, 0) & subjects).size();
    const int in_reach = (within(node, 0, 0) & subjects).size() + node.left * most_reached_;
    const int sure = (within(node, 0, node.left) & subjects).size() - node.left;
    return std::min(std::min(hopes, in_reach) + made, room) >= wanted_.least && sure <= wanted_.most;
  }

  bool is_exact_;
  int levels_;
  int least_;
  bool has_most_;
  Interval wanted_;
  int most_reached_ = 0;  // from one site
  Set if_empty_;          // the sites that are subjects if they are empty
  Set if_taken_;
  std::vector<Set> unblocked_;
  std::vector<Rides> rides_;
  std::vector<Set> reach_;
  Node root_;
};

}  // namespace truce::bitsets
