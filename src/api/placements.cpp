#include "api/placements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/ticks.hpp"
#include "check/claims.hpp"
#include "check/survey.hpp"
#include "syntax/range.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {

void require_small_board(const Board& board) {
  if (board.is_small()) return;
  throw InputError(
      fmt::format("placements are given on boards up to the limit of {} squares", Board::most_squares));
}

long placements_wanted(const Question& question, const Variables& variables) {
  if (question.limit.empty()) return question.random ? 1 : longest_side;
  return Expression(plain_text(question.limit), "--limit").value_in(variables, 0, longest_side);
}

std::vector<Square> uncovered_by(const Placement& placement, const Problem& problem, Measure measure) {
  if (measure != Measure::unattacked && find_rule<Unattacked>(problem.rules) == nullptr) return {};
  const Watch none(nullptr);
  return Survey(problem, placement).unattacked(covers_holes(problem));
}

Placement finished(const Instance& asked, Placement placement, const std::string& method) {
  constexpr int most_squares_unweighed = 10'000;  // a check on these takes too little memory to ask for it
  if (asked.query.problem.board.size() > most_squares_unweighed)
    claim_memory(bytes_to_check(asked.query.problem.board, placement));
  const Watch none(nullptr);  // a placement that was found before a stop is still an answer
  require_passed(check_placement(asked.query, placement), method);
  for (std::size_t group = 0; group < placement.size(); ++group) {
    placement[group].insert(placement[group].end(), asked.counted[group].begin(), asked.counted[group].end());
    if (!asked.query.labelled && !std::ranges::is_sorted(placement[group]))
      std::ranges::sort(placement[group]);
  }
  return placement;
}

}  // namespace truce
