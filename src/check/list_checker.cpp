#include "check/list_checker.hpp"

#include <algorithm>
#include <utility>

#include "base/ticks.hpp"
#include "check/checker.hpp"
#include "check/claims.hpp"
#include "model/problem_forms.hpp"

namespace truce {

ListChecker::ListChecker(const Query& query) : query_(query) {
  constexpr long most_squares = 4096;
  const Problem& problem = query.problem;
  const Board& board = problem.board;
  if (!PairProblem::fits(problem) || problem.attacks.least > 0 || query.all_attacking ||
      !problem.symmetry.is_trivial() || !board.is_small(most_squares))
    return;
  attacked_.assign(problem.pieces.size(), std::vector<Squares>(board.size()));
  fixed_ = attacked_by_fixed_ = Squares(board.size() / 64 + 1);
  for (const auto& [square, piece] : board.fixed) {
    fixed_[board.index(square) / 64] |= std::uint64_t{1} << board.index(square) % 64;
    std::ranges::transform(attacked_by_fixed_, attacked_from(square, piece), attacked_by_fixed_.begin(),
                           std::bit_or());
  }
}

ListChecker::Squares ListChecker::attacked_from(Square square, const Piece& piece) const {
  const Position alone{&query_.problem.board, {{square, &piece}}};
  Squares attacked(fixed_.size());
  for_each_attacked(alone, occupants_of(alone), alone.members[0], true,
                    [&](int to) { attacked[to / 64] |= std::uint64_t{1} << to % 64; });
  return attacked;
}

bool ListChecker::is_plainly_peaceful(const Placement& placement) {
  const Problem& problem = query_.problem;
  if (attacked_.empty() || placement.size() != attacked_.size()) return false;
  occupied_ = fixed_;
  unsafe_ = attacked_by_fixed_;
  for (std::size_t group = 0; group < placement.size(); ++group) {
    if (problem.size_mode == SizeMode::exactly && std::ssize(placement[group]) != problem.sizes[group])
      return false;
    for (const Square square : placement[group]) {
      const int index = problem.board.index(square);
      if (!problem.board.contains(square) || problem.board.at(index) != Terrain::free) return false;
      const std::uint64_t bit = std::uint64_t{1} << index % 64;
      if ((std::exchange(occupied_[index / 64], occupied_[index / 64] | bit) & bit) != 0) return false;
      Squares& attacked = attacked_[group][index];
      if (attacked.empty()) attacked = attacked_from(square, problem.pieces[group]);
      for (std::size_t word = 0; word < attacked.size(); ++word) unsafe_[word] |= attacked[word];
    }
  }
  return std::ranges::equal(occupied_, unsafe_,
                            [](std::uint64_t a, std::uint64_t b) { return (a & b) == 0; });
}

void ListChecker::check(const Placement& placement, const std::string& source) {
  tick(40);
  if (!is_plainly_peaceful(placement)) checked_placement(query_, placement, source);
}

}  // namespace truce
