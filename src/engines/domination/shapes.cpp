#include "engines/domination/shapes.hpp"

namespace truce {

// Every field is named, so that a new one stops the build.
bool is_one_group_on_a_plain_board(const Problem& problem) {
  const auto& [board, pieces, sizes, size_mode, attacks, xray, symmetry, modulus, rules, weights,
               is_pointwise] = problem;
  return pieces.size() == 1 && board.is_plain() && symmetry.is_trivial() && weights.empty();
}

bool asks_only_domination(const Problem& problem) {
  const auto* cover = find_sentence(problem.rules, &Each::is_cover);
  return problem.attacks.is_any() && problem.rules.size() == 1 && cover != nullptr &&
         !cover->subject.has_every_piece && cover->amounts == at_least_one;
}

}  // namespace truce
