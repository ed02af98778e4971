// The commands max and min.

#include <fmt/format.h>

#include "api/optimum.hpp"
#include "api/placements.hpp"
#include "optimise/best_placement.hpp"
#include "optimise/sets/bare.hpp"
#include "write/writers.hpp"

namespace truce {
namespace {

void set_no_placement(const std::string& source, Result& result) {
  result.method = source;
  result.answer = Largest{{0, 0, source, source}, {}, false};
}

bool asks_most_at_peace(const Query& query, const Aim& aim) {
  const Problem& problem = query.problem;
  return aim.sense == Sense::most && aim.measure == Measure::pieces && problem.has_one_group() &&
         PairProblem::fits(problem) && problem.attacks.is_peace() && !query.all_attacking &&
         problem.symmetry.is_trivial();
}

// Whether closed forms give bounds on a board that is too large for a placement.
bool has_closed_form(const Query& query, const Aim& aim) {
  const Board& board = query.problem.board;
  return asks_most_at_peace(query, aim) &&
         (board.is_plain() || (board.is_bare() && query.problem.piece().is_rook()) || board.area() == 0);
}

void largest_without_placement(const Problem& problem, const Inquiry& inquiry, Run& run, Result& result) {
  GridProblem::require(problem);
  result.answer = Largest{largest_on_bare_board(problem.board, problem.piece(), run).bounds, {}};
  result.method = "pattern";
  if (inquiry.question->part.empty())
    inquiry.note(fmt::format("no placement is shown on a board of over {} squares", Board::most_squares));
  inquiry.double_check(result, run,
                       [](Run&) -> std::string { throw Halt{"no exact method reaches this board"}; });
}

Grounds covers_for(const Instance& asked, const Bracket& bracket) {
  const Problem& problem = asked.query.problem;
  return grounds_by_cover(problem.board, problem.piece(), bracket.upper.size + 1,
                          bracket.is_closed() ? bracket.best.groups.data() : nullptr);
}

// A citation of docs/proofs.md is ready at once, so a search that may replace it gets only a moment.
Grounds with_citations(Grounds searches, const Thesis& thesis, Target target, DratFiles* files) {
  Grounds citations;
  for (const char* theorem : {"7", "8"}) add_if_sound(thesis, target, "theorem", theorem, citations);
  for (Evidence& search : searches)
    search.seconds = citations.empty() ? search.seconds : std::min(search.seconds, 1.0);
  searches.insert(searches.end(), citations.begin(), citations.end());
  return searches.empty() ? by_formula(thesis, target, files) : searches;
}

void find_best(const Instance& asked, const Aim& aim, const Inquiry& inquiry, Certifier& certifier, Run& run,
               Result& result) {
  const Query& query = asked.query;
  if (!query.problem.board.is_small()) return largest_without_placement(query.problem, inquiry, run, result);
  if (asked.overfull ||
      (asks_most_at_peace(query, aim) && note_fixed_attacks(inquiry, result, query.problem))) {
    set_no_placement(asked.overfull ? "pigeonhole" : "checker", result);
    return certifier.seek(result);
  }
  BestPlacement objective(query, aim, {inquiry.method_among(best_placement_method_names()), inquiry.seed()});
  Bracket bracket;
  const auto report = [&](const Optimum& optimum) {
    bracket = optimum.bracket;
    if (optimum.has_none) return set_no_placement(bracket.upper.source, result);
    if (!optimum.placement)
      throw Halt{fmt::format("{}, and no placement was found; the answer is {}", optimum.why_open,
                             objective.words_for(bracket))};
    Largest best{*optimum.bounds, with_fixed_pieces(asked, *optimum.placement)};
    for (Integer* bound : {&best.bounds.lower, &best.bounds.upper})
      *bound += aim.measure == Measure::pieces ? std::ssize(asked.counted[query.open_group]) : 0;
    result.uncovered = uncovered_by(*optimum.placement, query.problem, aim.measure);
    result.answer = std::move(best);
    if (objective.is_independent_set()) {
      MethodNames methods(bracket.best.source);
      methods.add({result.method});
      result.method = methods.text();
    }
    if (!bracket.is_closed() && !run.should_stop() && objective.options.method.empty())
      inquiry.note(
          "no exact method is within reach; --time gives the local search longer, and --force tries one "
          "anyway",
          &result);
  };
  const auto grounds = [&](const Thesis& thesis, Target target, DratFiles* files, const Run&) {
    return with_citations(objective.is_independent_set() ? covers_for(asked, bracket) : Grounds(), thesis,
                          target, files);
  };
  solve_optimum(objective, {report, grounds}, inquiry, certifier, run, result);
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
    const Aim aim = aim_of(asked, *inquiry.question);
    if (!has_closed_form(asked.query, aim) || !inquiry.question->method.empty())
      require_small_board(asked.query.problem.board);
    Result result = result_on(asked.query.problem, variables, reader.describe(asked));
    Certifier certifier(
        inquiry, [&] { return thesis_of(asked, *inquiry.question); },
        [&](const Thesis& thesis) { return stem_of(*inquiry.question, asked, thesis); });
    Run run = inquiry.start();
    inquiry.attempt(result, run, [&] { find_best(asked, aim, inquiry, certifier, run, result); });
    if (claim && inquiry.question->part.empty())
      result.expectation = {
          claim->text, claim->verdict(bounds_in(result), std::holds_alternative<Largest>(result.answer))};
    certifier.finish(result, [&] { return *placement_in(result); });
    inquiry.emit(std::move(result));
    certifier.require_written();
  });
}

}  // namespace truce
