#include "api/placements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/ticks.hpp"
#include "check/checked_placement.hpp"
#include "truce/error.hpp"

namespace truce {

void require_small_board(const Board& board) {
  if (board.is_small()) return;
  throw InputError(
      fmt::format("placements are given on boards up to the limit of {} squares", Board::most_squares));
}

long placements_wanted(const Request& request, const Variables& variables) {
  return request.limit ? request.limit->value_in(variables, 0, longest_side) : longest_side;
}

std::vector<Square> uncovered_by(const Placement& placement, const Problem& problem, Measure measure) {
  if (measure != Measure::unattacked && find_sentence(problem.rules, &Each::is_unattacked) == nullptr)
    return {};
  const ScopedLimits none(nullptr);
  return CheckedPlacement(problem, placement).unattacked();
}

Placement with_fixed_pieces(const Instance& asked, Placement placement) {
  for (std::size_t group = 0; group < placement.size(); ++group) {
    placement[group].insert(placement[group].end(), asked.counted[group].begin(), asked.counted[group].end());
    if (!asked.query.labelled && !std::ranges::is_sorted(placement[group]))
      std::ranges::sort(placement[group]);
  }
  return placement;
}

}  // namespace truce
