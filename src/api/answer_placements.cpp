// The commands that give placements of peaceful pieces: list and max.

#include <fmt/format.h>

#include <algorithm>

#include "api/commands.hpp"
#include "api/verify.hpp"
#include "check/checker.hpp"
#include "count/largest_size.hpp"
#include "count/list.hpp"
#include "model/attacks.hpp"
#include "optimise/sets/bare.hpp"
#include "optimise/sets/peaceful_set.hpp"
#include "read/range.hpp"
#include "read/text.hpp"

namespace truce {
namespace {

constexpr int most_squares_unweighed = 10'000;  // a check on these takes too little memory to ask for it

void require_small_board(const Board& board) {
  if (board.is_small()) return;
  throw InputError(
      fmt::format("placements are given on boards up to the limit of {} squares", Board::most_squares));
}

// Checks the new pieces, and adds the fixed ones that count with them. Those come last if labels matter.
Placement finished(const Instance& asked, Placement placement, const std::string& method) {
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

Largest largest_at_peace(const Instance& asked, const Inquiry& inquiry, Run& run, std::string& method) {
  const Problem& problem = asked.query.problem;
  if (attacks_among_fixed(problem.board) > 0)
    throw InputError("the fixed pieces attack each other, so no placement is peaceful");
  const PeacefulSet set = largest_peaceful_set(problem.board, problem.piece(),
                                               inquiry.method_among(max_method_names()), inquiry.seed(), run);
  Placement placement(1);
  placement[0].reserve(set.squares.size() + asked.fixed_count());
  for (const int square : set.squares) placement[0].push_back(problem.board.square(square));
  method = std::ssize(set.squares) == set.upper && set.method == "swaps" ? "swaps+" + set.upper_source
                                                                         : set.method;
  return {{std::ssize(set.squares) + asked.fixed_count(), set.upper + asked.fixed_count(), set.method,
           set.upper_source},
          finished(asked, std::move(placement), set.method)};
}

Largest largest_without_placement(const Instance& asked, const Inquiry& inquiry, Run& run,
                                  std::string& method) {
  const Problem& problem = asked.query.problem;
  const Bounds bounds = largest_on_bare_board(problem.board, problem.piece(), run).bounds;
  method = "pattern";
  inquiry.note(fmt::format("no placement is shown on a board of over {} squares", Board::most_squares));
  return {bounds, {}};
}

// With attacks or a symmetry, the size comes from the counts.
Largest largest_by_counting(const Instance& asked, const Inquiry& inquiry, Run& run, std::string& method) {
  Planner planner(inquiry.method_among(Planner::method_names()));
  const long size = largest_size(asked.query, planner, run, Purpose::to_place);
  std::optional<Placement> found;
  list_placements(
      asked.query.with_size(size), run,
      [&](const Placement& placement) {
        found = placement;
        return false;
      },
      1);
  if (!found) throw InputError("no placement of any size meets these conditions");
  method = "counting";
  const long k = size + asked.fixed_count();
  return {{k, k, "walk", "counting"}, finished(asked, std::move(*found), "walk")};
}

}  // namespace

void answer_list(Inquiry& inquiry) {
  const Question& question = *inquiry.question;
  const QueryReader reader = inquiry.query_reader();
  Planner planner;
  inquiry.for_each_n([&](const Variables& variables) {
    Instance asked = reader.at(variables);
    require_small_board(asked.query.problem.board);
    long left = question.random ? 1 : longest_side;
    if (!question.limit.empty())
      left = Expression(plain_text(question.limit), "--limit").value_in(variables, 0, longest_side);
    if (left == 0) return;
    Result result =
        result_on(asked.query.problem.board, asked.query.problem.pieces, variables, reader.describe(asked));
    result.method = question.random ? "draw" : "walk";
    Run run = inquiry.start();
    bool has_any = false;
    const auto sink = [&](const Placement& placement) {
      result.answer = Listed{finished(asked, placement, result.method)};
      if (!std::exchange(has_any, true) && asked.wants_max)
        note_chosen_size(inquiry, result, asked.query.problem.total_size() + asked.fixed_count());
      return inquiry.emit(result) && --left > 0;
    };
    const auto reason = why_stopped(run, [&] {
      if (!asked.query.all_attacking && note_fixed_attacks(inquiry, result, asked.query.problem)) return;
      if (asked.wants_max)
        asked.query = asked.query.with_size(largest_size(asked.query, planner, run, Purpose::to_place));
      if (!asked.overfull)
        question.random ? draw_placements(asked.query, inquiry.seed(), planner, run, sink)
                        : list_placements(asked.query, run, sink, left);
      if (!has_any) inquiry.note("there is no placement of " + result.setting->description, &result);
    });
    if (!reason) return;
    result.answer = Stopped{*reason};
    inquiry.emit(result);
  });
}

void answer_max(Inquiry& inquiry) {
  const QueryReader reader = inquiry.query_reader();
  inquiry.for_each_n([&](const Variables& variables) {
    const Instance asked = reader.at(variables);
    const Problem& problem = asked.query.problem;
    if (!asked.wants_max) throw InputError("max takes one piece, without a number");
    const std::optional<Claim> claim =
        inquiry.claims() ? std::optional(inquiry.claims()->at(variables)) : std::nullopt;
    const bool is_plain =
        problem.attacks.is_peace() && !asked.query.all_attacking && problem.symmetry.is_trivial();
    const bool has_formula =
        problem.board.is_plain() || problem.piece().is_rook() || problem.board.area() == 0;
    if (!is_plain || !has_formula || !inquiry.question->method.empty()) require_small_board(problem.board);
    Result result = result_on(problem.board, problem.pieces, variables, reader.describe(asked));
    Run run = inquiry.start();
    inquiry.attempt(result, run, [&] {
      result.answer = (!problem.board.is_small() ? largest_without_placement
                       : is_plain                ? largest_at_peace
                                                 : largest_by_counting)(asked, inquiry, run, result.method);
    });

    if (claim) {
      const auto* largest = std::get_if<Largest>(&result.answer);
      result.expectation = {claim->text, largest != nullptr
                                             ? claim->verdict(largest->bounds.lower, largest->bounds.upper)
                                             : Verdict::undecided};
    }
    inquiry.emit(std::move(result));
  });
}

}  // namespace truce
