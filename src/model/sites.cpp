#include "model/sites.hpp"

#include <algorithm>

#include "model/attacks.hpp"

namespace truce {
namespace {

int attacks_within(const Board& board, const Piece& piece, const std::vector<int>& squares) {
  int pairs = 0;
  for (std::size_t i = 1; i < squares.size(); ++i) {
    const std::vector<int> conflicts = conflicts_of(board, squares[i], piece, piece);
    for (std::size_t j = 0; j < i; ++j) pairs += std::ranges::binary_search(conflicts, squares[j]) ? 1 : 0;
  }
  return pairs;
}

std::vector<Site> usable_sites(const PairProblem& problem) {
  const Board& board = problem.board;
  const long most_attacks = problem.is_pairwise() ? problem.attacks.most : AttackRange::unlimited;
  std::vector<std::vector<int>> conflicts;
  for (const Piece& piece : problem.pieces) conflicts.push_back(fixed_conflicts(board, piece));
  const std::vector<bool> open = board.open_squares();

  std::vector<Site> sites;
  for (int square = 0; square < board.size(); ++square) {
    if (!open[square]) continue;
    tick(16);
    const std::vector<int> orbit = orbit_of(problem.symmetry, board, square);
    if (orbit.front() != square) continue;
    for (int group = 0; group < std::ssize(problem.pieces); ++group) {
      if (std::ssize(orbit) > problem.sizes[group]) continue;
      int attacks = attacks_within(board, problem.pieces[group], orbit);
      for (const int member : orbit) attacks += conflicts[group][member];
      if (attacks <= most_attacks) sites.push_back({orbit, group, attacks});
    }
  }
  return sites;
}

}  // namespace

SiteGraph::SiteGraph(const PairProblem& problem)
    : sites(usable_sites(problem)),
      neighbours(sites.size()),
      pairs(sites.size()),
      fixed_attacks(attacks_among_fixed(problem.board)) {
  const Board& board = problem.board;
  std::vector<std::vector<int>> site_at(problem.pieces.size(), std::vector<int>(board.size(), -1));
  for (int s = 0; s < size(); ++s) {
    for (const int square : sites[s].squares) site_at[sites[s].group][square] = s;
  }
  for (int s = 0; s < size(); ++s) {
    const Site& site = sites[s];
    std::vector<int> met;  // the other site of each x-ray pair, and any on the same squares
    for (std::size_t group = 0; group < site_at.size(); ++group) {
      met.push_back(site_at[group][site.squares.front()]);
      for (const int square : site.squares) {
        for (const int target :
             conflicts_of(board, square, problem.pieces[site.group], problem.pieces[group])) {
          met.push_back(site_at[group][target]);
        }
      }
    }
    std::erase_if(met, [&](int other) { return other < 0 || other == s; });
    if (!std::ranges::is_sorted(met)) std::ranges::sort(met);
    for (const int other : met) {
      if (neighbours[s].empty() || neighbours[s].back() != other) {
        neighbours[s].push_back(other);
        pairs[s].push_back(0);
      }
      pairs[s].back() = sites[other].squares == site.squares ? exclusive : pairs[s].back() + 1;
    }
  }
}

double SiteGraph::link_bound(const PairProblem& problem) {
  if (!problem.board.is_small()) return std::numeric_limits<double>::infinity();
  const auto groups = static_cast<double>(problem.pieces.size());
  double degree = 8;  // a site costs as much to build as several links
  for (const Piece& piece : problem.pieces) degree += degree_bound(problem.board, piece);
  return problem.board.open_area().get_d() * groups * degree;
}

Placement SiteGraph::placement(const PairProblem& problem, const std::vector<int>& taken) const {
  Placement groups(problem.sizes.size());
  for (const int site : taken) {
    for (const int square : sites[site].squares)
      groups[sites[site].group].push_back(problem.board.square(square));
  }
  for (auto& group : groups) std::ranges::sort(group);
  return groups;
}

std::vector<std::vector<int>> SiteGraph::cliques() const {
  Graph within_groups = neighbours;
  for (int s = 0; s < size(); ++s) {
    std::erase_if(within_groups[s], [&](int other) { return sites[other].group != sites[s].group; });
  }
  return clique_partition(within_groups);
}

std::vector<std::vector<int>> site_symmetries(const Problem& problem, const std::vector<Site>& sites) {
  const Group group = problem.symmetry.is_trivial() ? symmetries_of(problem, Among::few) : Group();
  if (group.is_trivial()) return {};
  std::vector<std::vector<int>> site_at(problem.pieces.size(), std::vector<int>(problem.board.size(), -1));
  for (int site = 0; site < std::ssize(sites); ++site)
    site_at[sites[site].group][sites[site].squares[0]] = site;
  std::vector<std::vector<int>> permutations;
  for (const Symmetry& symmetry : group.members()) {
    if (symmetry.is_identity()) continue;
    std::vector<int>& images = permutations.emplace_back();
    for (const Site& site : sites)
      images.push_back(site_at[site.group][apply(symmetry, problem.board, site.squares[0])]);
  }
  return permutations;
}

}  // namespace truce
