#include "model/mixed_armies.hpp"

#include <algorithm>

namespace truce {
namespace {

// The image of a group under a symmetry: its moves, its size, and the squares that it must use.
using TurnedGroup = std::tuple<std::vector<Move>, std::size_t, std::vector<Square>>;
using TurnedArmy = std::pair<std::vector<TurnedGroup>, Placement>;

// Armies that are alike come out side by side, in the order of their squares.
std::vector<TurnedArmy> turned_armies(const MixedArmies& mixed, const Symmetry& symmetry,
                                      const Placement& groups) {
  const Problem& problem = mixed.problem;
  Placement squares = apply(symmetry, problem.board, groups);
  Placement pinned = apply(symmetry, problem.board, std::get<Apart>(problem.rules[0]).pinned);
  std::vector<std::vector<std::pair<TurnedGroup, std::vector<Square>>>> members(mixed.armies());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::ranges::sort(squares[group]);
    std::ranges::sort(pinned[group]);
    const Piece piece = apply(symmetry, problem.pieces[group], problem.board.geometry);
    members[mixed.army_of()[group]].push_back(
        {{piece.moves(), squares[group].size(), pinned[group]}, squares[group]});
  }
  std::vector<TurnedArmy> armies;
  for (auto& army : members) {
    std::ranges::stable_sort(army, {}, [](const auto& member) { return member.first; });
    armies.emplace_back();
    for (const auto& [group, its_squares] : army) {
      armies.back().first.push_back(group);
      armies.back().second.push_back(its_squares);
    }
  }
  return armies;
}

bool has_symmetries(const Problem& problem, const TurnedArmy& army) {
  return std::ranges::all_of(problem.symmetry.members(), [&](const Symmetry& required) {
    return std::ranges::equal(army.second, apply(required, problem.board, army.second),
                              std::ranges::is_permutation);
  });
}

}  // namespace

MixedArmies MixedArmies::with_size(long size) const {
  MixedArmies other{problem, {}};
  for (const int group : open_groups) other.problem.sizes[group] = size;
  return other;
}

Placement MixedArmies::by_army(const Placement& groups) const {
  Placement joined(armies());
  for (std::size_t group = 0; group < groups.size(); ++group)
    std::ranges::copy(groups[group], std::back_inserter(joined[army_of()[group]]));
  return joined;
}

// The last group of an army takes all that is left, so that a placement with too many pieces is seen to be
// wrong.
Placement MixedArmies::by_group(const Placement& armies) const {
  Placement groups;
  std::vector<std::size_t> taken(armies.size());
  for (std::size_t group = 0; group < army_of().size(); ++group) {
    const int army = army_of()[group];
    const bool is_last = group + 1 == army_of().size() || army_of()[group + 1] != army;
    const std::size_t first = taken[army];
    taken[army] = is_last ? armies[army].size()
                          : std::min<std::size_t>(armies[army].size(), first + problem.sizes[group]);
    groups.emplace_back(armies[army].begin() + first, armies[army].begin() + taken[army]);
  }
  return groups;
}

bool MixedArmies::is_first_of_its_class(const Placement& groups, const Group& all) const {
  std::vector<TurnedArmy> own = turned_armies(*this, Symmetry(), groups);
  std::ranges::stable_sort(own, {}, &TurnedArmy::first);
  return std::ranges::none_of(all.members(), [&](const Symmetry& symmetry) {
    std::vector<TurnedArmy> image = turned_armies(*this, symmetry, groups);
    std::ranges::sort(image);
    return std::ranges::equal(image, own, {}, &TurnedArmy::first, &TurnedArmy::first) && image < own &&
           std::ranges::all_of(image, [&](const TurnedArmy& army) { return has_symmetries(problem, army); });
  });
}

}  // namespace truce
