// The graph on which the general methods work. It folds holes, walls, wrapping, fixed pieces, groups
// and a required symmetry into one form: a placement is a set of sites.
#pragma once

#include <vector>

#include "base/graph.hpp"
#include "model/problem_forms.hpp"

namespace truce {

/// Pieces of one group on every square of one orbit of the required symmetry.
struct Site {
  std::vector<int> squares;  ///< ascending
  int group = 0;
  int attacks = 0;  ///< x-ray pairs among its own pieces, and between them and the fixed ones

  [[nodiscard]] int weight() const { return static_cast<int>(squares.size()); }
};

struct SiteGraph {
  /// The `pairs` of two sites that share their squares: more than any placement may have.
  static constexpr int exclusive = 1 << 30;
  static constexpr double most_links = 1e8;

  /// In order of their first squares. Sites that no placement of the problem can use are left out.
  std::vector<Site> sites;
  Graph neighbours;
  std::vector<std::vector<int>> pairs;  ///< the x-ray pairs between a site and each of its neighbours
  int fixed_attacks = 0;                ///< x-ray pairs among the fixed pieces

  explicit SiteGraph(const PairProblem& problem);

  /// An upper bound on the number of sites and links, for a board of any size.
  static double link_bound(const PairProblem& problem);

  [[nodiscard]] int size() const { return static_cast<int>(sites.size()); }

  /// The pieces of these sites, sorted within each group.
  [[nodiscard]] Placement placement(const PairProblem& problem, const std::vector<int>& taken) const;

  /// Cliques, each within one group, that partition the sites.
  [[nodiscard]] std::vector<std::vector<int>> cliques() const;
};

}  // namespace truce
