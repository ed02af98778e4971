// The kernel for a list of nogoods (pb/nogoods.hpp). It treats each by its shape.
//
// A conflict is two sites that cannot both be used. It takes sites out of the free ones.
// A cover is some sites of which one must be used. A node branches on the bare cover with the fewest free
// sites, and the last piece is counted by intersecting the bare covers. Any other nogood becomes a threat
// once all but one of its used sites are taken: taking that one then makes a cover of its unused sites.
//
// A clique is some sites that are all in conflict. If a partition into cliques has just as many with a free
// site as there are pieces left, then each of those is a cover.
//
// Minimal placements are found as in MMCS (Murakami and Uno, 2014), and connected ones as by Redelmeier
// (1981).
#pragma once

#include "engines/bitsets/search.hpp"
#include "pb/nogoods.hpp"

namespace truce::bitsets {

struct NogoodRules {
  static constexpr std::size_t most_groups = 8;

  std::vector<pb::Nogood> nogoods;
  bool is_minimal = false;  ///< each piece is the only one in some cover; there must be no threats
  std::vector<std::vector<std::vector<int>>> partitions{};  ///< into cliques, for one group of an exact size
  Graph links{};  ///< unless it is empty, the placement must be connected in it
};

template <int Words>
class NogoodKernel {
 public:
  using Set = Bits<Words>;

  struct Threat {
    int site;  ///< or `sprung`, if it has been taken
    const Set* unless;
  };
  struct Node : Choices<Set> {
    Set bare;  // covers with no piece
    Set once;  // covers with one piece, for minimal placements
    Set edge;  // sites that are linked to a piece
    std::array<short, NogoodRules::most_groups> left_in{};
    std::vector<Threat> threats;
  };

  /// For minimal placements, the covers must fit in a Set.
  NogoodKernel(const Problem& problem, const std::vector<Site>& sites, const NogoodRules& rules)
      : is_exact_(problem.size_mode == SizeMode::exactly),
        is_minimal_(rules.is_minimal),
        facts_(sites.size()),
        groups_(problem.has_one_group() ? 0 : problem.pieces.size()) {
    for (int site = 0; site < std::ssize(sites); ++site) {
      facts_[site].group = sites[site].group;
      facts_[site].conflicts.add(site);
      if (problem.sizes[sites[site].group] > 0) root_.free.add(site);
      if (!groups_.empty()) groups_[sites[site].group].add(site);
      if (!rules.links.empty()) links_.push_back(set_of<Set>(rules.links[site]));
    }
    root_.left = static_cast<int>(std::min<long>(problem.total_size(), std::ssize(sites) + 1));
    for (std::size_t group = 0; group < groups_.size(); ++group)
      root_.left_in[group] = static_cast<short>(std::min<long>(problem.sizes[group], root_.left));
    for (const auto& partition : rules.partitions)
      std::ranges::transform(partition, std::back_inserter(partitions_.emplace_back()),
                             set_of<Set, std::vector<int>>);
    excuses_->reserve(rules.nogoods.size());
    for (const pb::Nogood& nogood : rules.nogoods) add(nogood);
    for (const Facts& site : facts_) most_covered_ = std::max(most_covered_, site.covers.size());
  }

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] bool keeps_order() const {
    return !root_.bare.any() && (partitions_.empty() || std::ssize(partitions_[0]) > root_.left + 1);
  }
  [[nodiscard]] bool grows_one_cluster() const { return !links_.empty(); }

  [[gnu::always_inline]] bool take(const Node& parent, int site, Node& child) const {
    const Facts& facts = facts_[site];
    child.taken = parent.taken;
    child.taken.add(site);
    child.free = parent.free - facts.conflicts;
    child.left = parent.left - 1;
    child.bare = parent.bare - facts.covers;
    if (grows_one_cluster()) child.edge = parent.edge | links_[site];
    if (!groups_.empty()) {
      child.left_in = parent.left_in;
      if (--child.left_in[facts.group] == 0) child.free -= groups_[facts.group];
    }
    if (is_minimal_) {
      child.once = (parent.once - facts.covers) | (parent.bare & facts.covers);
      bool are_needed = (parent.bare & facts.covers).any();
      for (Set lost = parent.once & facts.covers; are_needed && lost.any();) {
        const Set& own = facts_[(covers_[lost.first()] & parent.taken).first()].covers;
        are_needed = (own & child.once).any();
        lost -= own;
      }
      return are_needed;
    }
    return excuses_->empty() || take_threats(parent, site, child);
  }

  template <class Tally>
  [[gnu::always_inline]] Set options(const Node& node, Tally& tally) const {
    tally.work += 1 + Words / 2 + (is_minimal_ ? 4 : 0) +
                  (excuses_->empty() ? 0 : 12 + 2 * Words * node.threats.size());
    const auto is_sprung = [](const Threat& threat) { return threat.site == sprung; };
    if (!node.bare.any() && std::ranges::none_of(node.threats, is_sprung)) {
      if (Tally::takes_all_at_once && has_only_covers_ && !is_minimal_ && !grows_one_cluster() &&
          groups_.empty()) {
        tally.with_any_free(node);
        return {};
      }
      if (!is_exact_ || node.left == 0) tally.one(node);
      if (is_minimal_) return {};
    }
    if (node.left == 0 || node.bare.size() > node.left * most_covered_) return {};
    const Set allowed = grows_one_cluster() && node.taken.any() ? node.free & node.edge : node.free;
    if (node.left > 1 || is_minimal_) return fewest_options(node, allowed, tally.work);
    Set last = allowed;
    for (Set bare = node.bare; bare.any() && last.any(); ++tally.work) last &= covers_[bare.take_first()];
    for (const Threat& threat : node.threats)
      is_sprung(threat) ? void(last &= *threat.unless) : last.remove(threat.site);
    tally.with_one_of(node, last);
    return {};
  }

 private:
  static constexpr int sprung = -1;

  struct Facts {
    Set conflicts;  // with the site itself
    Set covers;
    int group = 0;
    std::vector<Threat> threats;                    // that it makes alone
    std::vector<std::vector<Threat>> threats_with;  // each other site, or empty
  };

  void add(const pb::Nogood& nogood) {
    const std::vector<int>& used = nogood.used;
    tick(10 + nogood.unused.size());
    if (used.empty() && covers_.size() < Set::capacity) {
      const auto cover = static_cast<int>(covers_.size());
      covers_.push_back(set_of<Set>(nogood.unused));
      for (const int site : nogood.unused) facts_[site].covers.add(cover);
      return root_.bare.add(cover);
    }
    if (nogood.unused.empty() && used.size() == 1) return root_.free.remove(used[0]);
    has_only_covers_ = false;
    if (nogood.unused.empty() && used.size() == 2) {
      facts_[used[0]].conflicts.add(used[1]);
      return facts_[used[1]].conflicts.add(used[0]);
    }
    const Set* const unless = &excuses_->emplace_back(set_of<Set>(nogood.unused));
    if (used.size() < 2) return root_.threats.push_back({used.empty() ? sprung : used[0], unless});
    std::vector<int> order = used;
    do {
      Facts& first = facts_[order[0]];
      if (order.size() == 3) first.threats_with.resize(facts_.size());
      (order.size() == 2 ? first.threats : first.threats_with[order[1]]).push_back({order.back(), unless});
    } while (std::ranges::next_permutation(order).found);
  }

  // A threat that can no longer be excused is carried out at once.
  bool take_threats(const Node& parent, int site, Node& child) const {
    bool is_alive = true;
    child.threats.clear();
    const auto keep = [&](const std::vector<Threat>& threats) {
      for (const auto [other, unless] : threats) {
        const bool is_sprung = other == site || other == sprung;
        if (!(is_sprung || child.free.has(other)) || (*unless & child.taken).any()) continue;
        if (child.left > (is_sprung ? 0 : 1) && (*unless & child.free).any()) {
          child.threats.push_back({is_sprung ? sprung : other, unless});
        } else if (is_sprung) {
          is_alive = false;
        } else {
          child.free.remove(other);
        }
      }
    };
    keep(parent.threats);
    keep(facts_[site].threats);
    if (!facts_[site].threats_with.empty())
      parent.taken.for_each([&](int other) { keep(facts_[site].threats_with[other]); });
    return is_alive;
  }

  // A cluster can grow only at its edge, so there the covers serve only to end the search.
  Set fewest_options(const Node& node, const Set& allowed, Ticks& work) const {
    if (is_exact_ && node.free.size() < node.left) return {};
    Set best = allowed;
    int fewest = allowed.size();
    const auto consider = [&](const Set& sites) {
      const int size = (sites & node.free).size();
      const bool is_better = size < fewest && (size == 0 || !grows_one_cluster());
      best = is_better ? sites & node.free : best;
      fewest = is_better ? size : fewest;
    };
    node.bare.for_each([&](int cover) { consider(covers_[cover]); });
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (node.left_in[group] > 0) consider(groups_[group]);
    }
    for (const Threat& threat : node.threats) {
      if (threat.site == sprung) consider(*threat.unless);
    }
    for (const std::vector<Set>& cliques : partitions_) {
      const auto is_open = [&](const Set& clique) { return (clique & node.free).any(); };
      const long spare = std::ranges::count_if(cliques, is_open) - node.left;
      work += cliques.size() * (spare == 0 ? 1 + Words : 1) / 2;
      if (spare < 0) return {};
      for (std::size_t i = 0; spare == 0 && i < cliques.size(); ++i) {
        if (is_open(cliques[i])) consider(cliques[i]);
      }
    }
    work += 4 + node.bare.size() * (1 + Words) / 4;
    return best;
  }

  bool is_exact_;
  bool is_minimal_;
  bool has_only_covers_ = true;
  int most_covered_ = 0;  // by one site
  std::vector<Facts> facts_;
  std::vector<Set> covers_;
  std::vector<Set> links_;
  std::vector<std::vector<Set>> partitions_;
  std::vector<Set> groups_;  // empty if there is only one
  std::shared_ptr<std::vector<Set>> excuses_ =
      std::make_shared<std::vector<Set>>();  // which threats point to
  Node root_;
};

}  // namespace truce::bitsets
