// Backtracking that visits every placement of a problem in constant memory, whatever attacks are allowed.
//
// A placement is a set of sites (model/sites.hpp). The enumerator takes or excludes one site after another,
// and a site is open while it can still be taken. A branch ends when it has too many attacks, when it cannot
// reach enough of them, or when too few cliques have an open site to complete a group. A clique is a set of
// sites of which a placement can have at most one. Attacks are first counted as x-ray pairs, the pairs of
// pieces that would attack if no piece blocked another, because that count is quick to update.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/random.hpp"
#include "model/sites.hpp"

namespace truce {

class Enumerator {
 public:
  /// Keeps references to the problem and its graph. A copy is an independent enumerator.
  Enumerator(const PairProblem& problem, const SiteGraph& graph);

  /// Calls `visit` at each placement. If that returns false, the walk stops and returns false. The placements
  /// can be divided into `slices` shares, of which the walk covers the one numbered `slice`. `now_and_then`
  /// is called every 1024 steps, and may stop the walk in the same way.
  bool walk(const std::function<bool()>& visit, int slice = 0, int slices = 1,
            const std::function<bool()>& now_and_then = {});

  /// Estimates the number of steps in a walk by Knuth's method, which follows one random path and scales up
  /// the work along it. This uses up the enumerator.
  double probe(Random& random) &&;

  /// The present placement, without the fixed pieces.
  [[nodiscard]] Placement placement() const { return graph_.placement(problem_, taken_); }
  [[nodiscard]] long size() const { return size_; }

 private:
  struct Decision {
    int site;
    bool taken;
  };

  [[nodiscard]] int pick() const;
  [[nodiscard]] bool can_take(int site) const;
  [[nodiscard]] bool can_extend() const;
  [[nodiscard]] bool is_wanted() const;
  [[nodiscard]] long true_attacks(bool open_sites_block) const;
  void decide(Decision decision);
  void undo();
  void apply(Decision decision, int sign);
  void close(int site, int sign);

  const PairProblem& problem_;
  const SiteGraph& graph_;
  bool pairwise_;
  long all_pieces_;  // in a full placement, with the fixed ones

  std::vector<std::vector<int>> cliques_;
  std::vector<int> clique_of_;
  std::vector<int> clique_weight_;  // for each clique, the most pieces on one of its sites
  std::vector<int> open_in_;        // the open sites of each clique
  std::vector<long> capacity_;      // for each group, the most pieces that its cliques can still take

  std::vector<Decision> path_;
  std::vector<int> taken_;
  std::vector<int> closed_;         // for each site, the number of reasons why it is not open
  std::vector<int> added_attacks_;  // for each site, the x-ray pairs that taking it would add
  std::vector<long> left_;          // to place, in each group
  std::vector<const Piece*> piece_at_;
  std::vector<std::vector<int>> sites_at_;  // the sites on each square; empty unless blocking matters
  long size_ = 0;
  long xray_attacks_;
  mutable int first_open_ = 0;  // no site before it is open
};

}  // namespace truce
