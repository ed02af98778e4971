// The commands max and min.

#include <fmt/format.h>

#include "api/certifier.hpp"
#include "api/placements.hpp"
#include "enumerate/list.hpp"
#include "optimise/best_placement.hpp"
#include "optimise/open_size.hpp"
#include "optimise/optimise.hpp"
#include "optimise/sets/bare.hpp"
#include "optimise/sets/peaceful_set.hpp"
#include "write/writers.hpp"

namespace truce {
namespace {

void set_no_placement(const std::string& source, Result& result) {
  result.method = source;
  result.answer = Largest{{0, 0, source, source}, {}, false};
}

void largest_at_peace(const Instance& asked, const Inquiry& inquiry, Run& run, Result& result) {
  const Problem& problem = asked.query.problem;
  if (note_fixed_attacks(inquiry, result, problem)) return set_no_placement("checker", result);
  LargestSet objective(problem.board, problem.piece(),
                       {inquiry.method_among(max_method_names()), inquiry.seed()});
  const Bracket bracket = optimise(objective, run);
  if (!bracket.is_closed()) inquiry.require_part_finished(run);
  const auto& [groups, source] = bracket.best;
  Placement placement(1);
  placement[0].reserve(groups[0].size() + asked.fixed_count());
  for (const int square : groups[0]) placement[0].push_back(problem.board.square(square));
  MethodNames methods(source);
  if (bracket.is_closed() && source == "swaps") methods.add({bracket.upper.source});
  result.method = methods.text();
  result.answer = Largest{{bracket.lower + asked.fixed_count(), bracket.upper.size + asked.fixed_count(),
                           source, bracket.upper.source},
                          finished(asked, std::move(placement), source)};
  inquiry.double_check(result, run,
                       [&](Run& second) { return confirm_bound(objective, bracket, second).text(); });
}

void largest_without_placement(const Instance& asked, const Inquiry& inquiry, Run& run, Result& result) {
  const Problem& problem = asked.query.problem;
  GridProblem::require(problem);
  result.answer = Largest{largest_on_bare_board(problem.board, problem.piece(), run).bounds, {}};
  result.method = "pattern";
  if (inquiry.question->part.empty())
    inquiry.note(fmt::format("no placement is shown on a board of over {} squares", Board::most_squares));
  inquiry.double_check(result, run,
                       [](Run&) -> std::string { throw Halt{"no exact method reaches this board"}; });
}

// With attacks or a symmetry, the size comes from the counts.
void largest_by_counting(const Instance& asked, const Inquiry& inquiry, Run& run, Result& result) {
  Planner planner(inquiry.method_among(Planner::method_names()));
  const long size = open_size(asked.query, planner, run, Purpose::to_place);
  std::optional<Placement> found;
  const auto keep_first = [&](const Placement& placement) {
    found = placement;
    return false;
  };
  Run whole(run, Run::Role::whole);
  list_placements(asked.query.with_size(size), whole, keep_first, 1);
  if (!found) return set_no_placement("counting", result);
  const long k = size + asked.fixed_count();
  result.method = "counting";
  result.answer = Largest{{k, k, "walk", "counting"}, finished(asked, std::move(*found), "walk")};
  inquiry.double_check(result, run, [&](Run& second) {
    if (planner.used().empty()) throw Halt{"the size follows from a formula, which has no second method"};
    Planner doubter;
    doubter.doubt(planner.used());
    if (open_size(asked.query, doubter, second, Purpose::to_place) != size)
      throw InternalError(fmt::format("--double-check: {} gives another size", doubter.used().text()));
    return doubter.used().text();
  });
}

void best_by_conditions(const Instance& asked, const Inquiry& inquiry, Run& run, Result& result) {
  const Query& query = asked.query;
  if (asked.overfull) return set_no_placement("pigeonhole", result);
  const Aim aim = aim_of(asked, *inquiry.question);
  BestPlacement objective(query.problem, aim,
                          {inquiry.method_among(best_placement_method_names()), inquiry.seed()});
  const Bracket bracket = optimise(objective, run);
  if (!bracket.is_closed()) inquiry.require_part_finished(run);
  if (bracket.upper.size < 0) {
    set_no_placement(bracket.upper.source, result);
  } else if (bracket.lower < 0) {
    throw Halt{fmt::format("{}, and no placement was found; the answer is {}",
                           why_stopped(run, [&] { run.poll(); }).value_or("no exact method is within reach"),
                           objective.words_for(bracket))};
  } else {
    Largest best{objective.bounds_of(bracket), objective.placement_of(bracket.best.groups)};
    for (Integer* bound : {&best.bounds.lower, &best.bounds.upper})
      *bound += aim.measure == Measure::pieces ? std::ssize(asked.counted[query.open_group]) : 0;
    result.uncovered = uncovered_by(best.placement, query.problem, aim.measure);
    best.placement = finished(asked, std::move(best.placement), bracket.best.source);
    result.method = bracket.is_closed() ? bracket.upper.source : bracket.best.source;
    result.answer = std::move(best);
    if (!bracket.is_closed() && !run.should_stop())
      inquiry.note(
          "no exact method is within reach; --time gives the local search longer, and --force tries one "
          "anyway",
          &result);
  }
  inquiry.double_check(result, run,
                       [&](Run& second) { return confirm_bound(objective, bracket, second).text(); });
}

using Optimiser = void (*)(const Instance&, const Inquiry&, Run&, Result&);

Optimiser optimiser_for(const Instance& asked, const Question& question) {
  const Problem& problem = asked.query.problem;
  const Outline outline(question);
  const bool is_most_pairs = outline.sense == Sense::most && outline.measure == Measure::pieces &&
                             problem.has_one_group() && PairProblem::fits(problem);
  const bool is_at_peace = is_most_pairs && problem.attacks.is_peace() && !asked.query.all_attacking &&
                           problem.symmetry.is_trivial();
  const bool has_formula = problem.board.is_plain() ||
                           (problem.board.is_bare() && problem.piece().is_rook()) ||
                           problem.board.area() == 0;
  if (!is_at_peace || !has_formula || !question.method.empty()) require_small_board(problem.board);
  if (!is_most_pairs) return best_by_conditions;
  return !problem.board.is_small() ? largest_without_placement
         : is_at_peace             ? largest_at_peace
                                   : largest_by_counting;
}

// The verifier's own search of a component is of use only where `branching` has done as much.
Grounds covers_for(const Instance& asked, const Largest& best) {
  const Problem& problem = asked.query.problem;
  const std::set<Square> fixed(asked.counted[0].begin(), asked.counted[0].end());
  std::vector<int> squares;
  for (const Square square : best.placement[0]) {
    if (!fixed.contains(square)) squares.push_back(problem.board.index(square));
  }
  const bool is_searched = best.bounds.lower == best.bounds.upper && best.bounds.upper_source != "sat";
  return grounds_by_cover(problem.board, problem.piece(),
                          best.bounds.upper.get_si() + 1 - asked.fixed_count(),
                          is_searched ? &squares : nullptr);
}

std::string stem_of(const Question& question, const Instance& asked, const Thesis& thesis) {
  const Problem& problem = asked.query.problem;
  const bool has_only_defaults = std::ranges::none_of(options(), [&](const Option& option) {
    constexpr std::string_view idle[] = {"n", "m", "read", "expect", "seed", "method", "double_check"};
    return is_given(option, question) && std::ranges::count(idle, option.key) == 0;
  });
  return file_stem(fmt::format("{}-{}-{}x{}", name_of(question.command), problem.piece().name(),
                               problem.board.rows, problem.board.columns),
                   thesis, has_only_defaults && problem.board.is_plain() && problem.has_one_group());
}

}  // namespace

void answer_optimum(Inquiry& inquiry) {
  const QueryReader reader = inquiry.query_reader();
  if (const Outline outline(*inquiry.question);
      outline.measure == Measure::weight && outline.sizes == Outline::Sizes::chosen)
    inquiry.note("the sum is over any number of pieces; -k sets one");
  inquiry.for_each_index([&](const Variables& variables) {
    const Instance asked = reader.at(variables);
    const std::optional<Claim> claim =
        inquiry.claims() ? std::optional(inquiry.claims()->at(variables)) : std::nullopt;
    const Optimiser optimiser = optimiser_for(asked, *inquiry.question);
    Result result = result_on(asked.query.problem, variables, reader.describe(asked));
    Certifier certifier(
        inquiry, [&] { return thesis_of(asked, *inquiry.question); },
        [&](const Thesis& thesis) { return stem_of(*inquiry.question, asked, thesis); });
    Run run = inquiry.start();
    inquiry.attempt(result, run, [&] { optimiser(asked, inquiry, run, result); });
    certifier.seek(result, run, [&](const Thesis& thesis, Target target, DratFiles* files, const Run&) {
      Grounds grounds = optimiser == largest_at_peace && target.value
                            ? covers_for(asked, std::get<Largest>(result.answer))
                            : Grounds();
      // A citation of docs/proofs.md is ready at once, so a search that may replace it gets
      // only a moment.
      Grounds citations;
      for (const char* theorem : {"7", "8"}) add_if_sound(thesis, target, "theorem", theorem, citations);
      for (Evidence& search : grounds)
        search.seconds = citations.empty() ? search.seconds : std::min(search.seconds, 1.0);
      grounds.insert(grounds.end(), citations.begin(), citations.end());
      return grounds.empty() ? by_formula(thesis, target, files) : grounds;
    });

    if (claim && inquiry.question->part.empty())
      result.expectation = {
          claim->text, claim->verdict(bounds_in(result), std::holds_alternative<Largest>(result.answer))};
    certifier.finish(result, [&] { return *placement_in(result); });
    inquiry.emit(std::move(result));
    certifier.require_written();
  });
}

}  // namespace truce
