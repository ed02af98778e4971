// The conflict graph on which the general methods work. Its vertices are sites, and a placement is a set of
// them. Building it takes care of holes, walls, wrapping, fixed pieces, groups and a required symmetry, so
// that the methods need not.
//
// An x-ray pair is two pieces of which one would attack the other if no piece stood between them.
#pragma once

#include <vector>

#include "base/graph.hpp"
#include "model/problem_forms.hpp"

namespace truce {

/// Pieces of one group that must be placed together: one on a square, and one on each image of that square
/// under the required symmetries. If no symmetry is required, a site is a single piece.
struct Site {
  std::vector<int> squares;  ///< ascending
  int group = 0;
  int attacks = 0;  ///< x-ray pairs among its own pieces, and between them and the fixed ones

  [[nodiscard]] int weight() const { return static_cast<int>(squares.size()); }
};

/// The problem's symmetries but the identity, as permutations of these sites, which they must keep. If a
/// symmetry is required, a site is a whole orbit, which another symmetry need not map to a site, so none is
/// given.
std::vector<std::vector<int>> site_symmetries(const Problem& problem, const std::vector<Site>& sites);

struct SiteGraph {
  /// The entry in `pairs` for two sites on the same squares. They cannot both be used, so it is more than any
  /// placement may have.
  static constexpr int exclusive = 1 << 30;
  static constexpr double most_links = 1e8;

  /// In order of their first squares. Sites that no placement of the problem can use are left out.
  std::vector<Site> sites;
  Graph neighbours;
  std::vector<std::vector<int>> pairs;  ///< the x-ray pairs between a site and each of its neighbours
  int fixed_attacks = 0;                ///< x-ray pairs among the fixed pieces

  explicit SiteGraph(const PairProblem& problem);

  /// An upper bound on the number of sites and edges. It does not build the graph, so the board may have any
  /// size.
  static double link_bound(const PairProblem& problem);

  [[nodiscard]] int size() const { return static_cast<int>(sites.size()); }

  /// The pieces of these sites, sorted within each group.
  [[nodiscard]] Placement placement(const PairProblem& problem, const std::vector<int>& taken) const;

  /// Partitions the sites into cliques, which are sets of mutual neighbours. Each clique lies within one
  /// group.
  [[nodiscard]] std::vector<std::vector<int>> cliques() const;
};

}  // namespace truce
