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

#include "engines/bitsets/kernel.hpp"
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
  struct Covering : Choices<Set> {
    Set bare;  // covers with no piece
    Set once;  // covers with one piece, for minimal placements
    Set edge;  // sites that are linked to a piece
  };
  struct Node : Covering {
    std::array<short, NogoodRules::most_groups> left_in{};
    std::vector<Threat> threats;
  };
  /// With one group and no threats, a node fits in registers, and its type says what kind of search it is in.
  template <bool IsMinimal, bool IsCluster>
  struct Lean : Covering {};

  /// A Set must have room for the sites, and for the covers.
  [[gnu::cold]] NogoodKernel(const Problem& problem, const std::vector<Site>& sites, const NogoodRules& rules)
      : is_exact_(problem.size_mode == SizeMode::exactly),
        is_minimal_(rules.is_minimal),
        has_only_covers_(problem.has_one_group()),
        facts_(sites.size()),
        groups_(problem.has_one_size() ? 0 : problem.pieces.size()) {
    for (int site = 0; site < std::ssize(sites); ++site) {
      facts_[site].group = sites[site].group;
      facts_[site].itself.add(site);
      facts_[site].conflicts.add(site);
      if (problem.sizes[problem.size_index(sites[site].group)] > 0) root_.free.add(site);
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

  template <class Visit>
  void with_leanest(const Node& node, Visit visit) const {
    if (Words > 2 || !groups_.empty() || !excuses_->empty()) return visit(node);
    if constexpr (Words <= 2) {
      is_minimal_           ? visit(Lean<true, false>{node})
      : grows_one_cluster() ? visit(Lean<false, true>{node})
                            : visit(Lean<false, false>{node});
    }
  }

  template <class AnyNode>
  bool take(const AnyNode& parent, int site, AnyNode& child) const {
    const Facts& facts = facts_[site];
    child.taken = parent.taken | facts.itself;
    child.free = parent.free - facts.conflicts;
    child.left = parent.left - 1;
    child.bare = parent.bare - facts.covers;
    if (is_cluster(parent)) child.edge = parent.edge | links_[site];
    if (is_minimal(parent)) {
      child.once = (parent.once - facts.covers) | (parent.bare & facts.covers);
      // A site that has all the covers of which a piece is the only member would make that piece needless.
      const auto protect = [&](const Set& own) {
        Set rivals = child.free;
        own.for_each([&](int cover) { rivals &= covers_[cover]; });
        child.free -= rivals;
      };
      for (Set lost = parent.once & facts.covers; lost.any();) {
        const Set& covers = facts_[(covers_[lost.first()] & parent.taken).first()].covers;
        protect(covers & child.once);
        lost -= covers;
      }
      protect(parent.bare & facts.covers);
      return (parent.bare & facts.covers).any();
    }
    if constexpr (std::is_same_v<AnyNode, Node>) {
      child.left_in = parent.left_in;
      if (!groups_.empty() && --child.left_in[facts.group] == 0) child.free -= groups_[facts.group];
      return excuses_->empty() || take_threats(parent, site, child);
    }
    return true;
  }

  template <class AnyNode, class Tally>
  Set options(const AnyNode& node, Tally& tally) const {
    const std::span<const Threat> threats = threats_in(node);
    tally.work += Words + (is_minimal(node) ? 4 : 0) + 2 * Words * threats.size();
    const auto is_sprung = [](const Threat& threat) { return threat.site == sprung; };
    if (!node.bare.any() && std::ranges::none_of(threats, is_sprung)) {
      if (Tally::takes_all_at_once && !is_minimal(node) && !is_cluster(node) && has_only_covers_) {
        tally.with_any_free(node);
        return {};
      }
      if (!is_exact_ || node.left == 0) tally.one(node);
      if (is_minimal(node)) return {};
    }
    if (node.left == 0) return {};
    const Set allowed = is_cluster(node) && node.taken.any() ? node.free & node.edge : node.free;
    if (Tally::takes_all_at_once && is_cluster(node) && node.left == 2 && has_only_covers_ &&
        node.taken.any() && !node.bare.any()) {
      if (!is_exact_) tally.with_one_of(node, allowed);
      tally.with_two_linked(node, allowed, links_);
      tally.work += allowed.size() * Words / 3;
      return {};
    }
    if (node.left > 1) return fewest_options(node, allowed, tally.work);
    Set last = allowed;
    for (Set bare = node.bare; bare.any() && last.any(); ++tally.work) last &= covers_[bare.take_first()];
    for (const Threat& threat : threats)
      is_sprung(threat) ? void(last &= *threat.unless) : last.remove(threat.site);
    if (last.any()) tally.with_one_of(node, last);
    return {};
  }

 private:
  static constexpr int sprung = -1;

  struct Facts {
    Set itself;
    Set conflicts;  // with the site itself
    Set covers;
    int group = 0;
    std::vector<Threat> threats;                    // that it makes alone
    std::vector<std::vector<Threat>> threats_with;  // each other site, or empty
  };

  [[nodiscard]] bool is_minimal(const Node&) const { return is_minimal_; }
  [[nodiscard]] bool is_cluster(const Node&) const { return grows_one_cluster(); }
  static std::span<const Threat> threats_in(const Node& node) { return node.threats; }
  template <bool IsMinimal, bool IsCluster>
  static constexpr bool is_minimal(const Lean<IsMinimal, IsCluster>&) {
    return IsMinimal;
  }
  template <bool IsMinimal, bool IsCluster>
  static constexpr bool is_cluster(const Lean<IsMinimal, IsCluster>&) {
    return IsCluster;
  }
  static std::span<const Threat> threats_in(const Covering&) { return {}; }

  [[gnu::cold]] void add(const pb::Nogood& nogood) {
    const std::vector<int>& used = nogood.used;
    tick(10 + nogood.unused.size());
    if (used.empty()) {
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
    if (used.size() == 1) return root_.threats.push_back({used[0], unless});
    std::vector<int> order = used;
    do {
      Facts& first = facts_[order[0]];
      if (order.size() == 3) first.threats_with.resize(facts_.size());
      (order.size() == 2 ? first.threats : first.threats_with[order[1]]).push_back({order.back(), unless});
    } while (std::ranges::next_permutation(order).found);
  }

  // A threat that can no longer be excused is carried out at once.
  [[gnu::noinline]] bool take_threats(const Node& parent, int site, Node& child) const {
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
  template <class AnyNode>
  Set fewest_options(const AnyNode& node, const Set& allowed, Ticks& work) const {
    const int bare = node.bare.size();
    if ((is_exact_ && node.free.size() < node.left) || bare > node.left * most_covered_) return {};
    const Set* best = nullptr;
    int fewest = allowed.size();
    const auto consider = [&](const Set& sites) {
      const int size = (sites & node.free).size();
      best = size < fewest ? &sites : best;
      fewest = std::min(size, fewest);
    };
    node.bare.for_each([&](int cover) { consider(covers_[cover]); });
    if constexpr (std::is_same_v<AnyNode, Node>) {
      for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (node.left_in[group] > 0) consider(groups_[group]);
      }
      for (const Threat& threat : node.threats) {
        if (threat.site == sprung) consider(*threat.unless);
      }
      work += 12;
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
    work += 4 + bare * (1 + Words) / 4;
    return best != nullptr && (fewest == 0 || !is_cluster(node)) ? *best & node.free : allowed;
  }

  bool is_exact_;
  bool is_minimal_;
  bool has_only_covers_;  // and one group
  int most_covered_ = 0;  // by one site
  std::vector<Facts> facts_;
  std::vector<Set> covers_;
  std::vector<Set> links_;
  std::vector<std::vector<Set>> partitions_;
  std::vector<Set> groups_;  // empty if there is only one size
  std::shared_ptr<std::vector<Set>> excuses_ =
      std::make_shared<std::vector<Set>>();  // which threats point to
  Node root_;
};

}  // namespace truce::bitsets
