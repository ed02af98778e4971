#include "question/rule_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/problem_forms.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

// The order of the rules is part of the key of stored work.
std::vector<Rule> rules_of(const Request& request, const DrawnBoard& drawing, const Variables& variables) {
  constexpr Interval at_least_one{1, Interval::unlimited};
  const Question& question = request.question;
  const RuleSpec& spec = request.rules;
  const auto at = [&](const std::optional<WrittenInterval>& interval) {
    return interval ? std::optional(interval->at(variables)) : std::nullopt;
  };
  std::vector<Rule> rules;
  if (question.dominating || spec.assumes_dominating)
    rules.emplace_back(Cover{at_least_one, false, question.cover_holes});
  if (question.total_dominating) rules.emplace_back(Cover{at_least_one, true, question.cover_holes});
  if (spec.covered) rules.emplace_back(Cover{*at(spec.covered), false, question.cover_holes});
  if (spec.unattacked) rules.emplace_back(Unattacked{*at(spec.unattacked), question.cover_holes});
  if (spec.each_attacks) rules.emplace_back(Degree{*at(spec.each_attacks)});
  if (question.connected) rules.emplace_back(Connected{});
  if (spec.per_row || spec.per_column || spec.per_diagonal)
    rules.emplace_back(Quota{at(spec.per_row), at(spec.per_column), at(spec.per_diagonal)});
  if (spec.per_region)
    rules.emplace_back(Regions{drawing.regions.region_at, drawing.regions.names, *at(spec.per_region)});
  if (question.minimal || question.maximal) rules.emplace_back(Extremal{question.minimal, question.maximal});
  return rules;
}

void refuse_misfits(const Question& question, const Problem& problem) {
  const auto has_piece = [&](const auto& test) {
    return std::ranges::any_of(problem.pieces, test) ||
           std::ranges::any_of(problem.board.fixed, test, &FixedPiece::piece);
  };
  const Straights straights = problem.board.straights();
  const bool has_long_lines = !question.per_row.empty() || !question.per_diagonal.empty();
  if (has_long_lines && straights == Straights::columns)
    throw InputError(
        fmt::format("on the {} a row or a diagonal runs on into another, so only --per-column applies",
                    problem.board.name()));
  if ((has_long_lines || !question.per_column.empty()) && straights == Straights::none)
    throw InputError(fmt::format(
        "--per-row, --per-column and --per-diagonal name the lines of a flat board, and not of a {}",
        problem.board.kind()));
  if (question.xray && has_piece([](const Piece& piece) { return !piece.is_plain() && !piece.is_blocker(); }))
    throw InputError(
        "--xray does not apply to a hopper or a lame leaper, whose attacks depend on the pieces in its way");
  if (question.total_dominating && has_piece([](const Piece& piece) { return piece.is_blocker(); }))
    throw InputError(
        "--total-dominating does not apply with a blocker, since attacks on it never count; --dominating "
        "does");
}

}  // namespace

bool add_rules(const Request& request, const DrawnBoard& drawing, const Variables& variables, bool may_defer,
               Problem& problem) {
  const RuleSpec& spec = request.rules;
  problem.rules = rules_of(request, drawing, variables);
  problem.weights = drawing.weights;
  problem.xray = request.question.xray;
  const Interval attacks =
      spec.attacks ? spec.attacks->at(variables) : Interval{0, spec.is_peace() ? 0 : Interval::unlimited};
  if (spec.assumes_dominating && (spec.all_attack || attacks.least > 0))
    throw InputError(
        "min with --attacks and no other rule could mean two things: add --dominating, or --covered any if "
        "no square need be attacked");
  refuse_misfits(request.question, problem);
  if (spec.all_attack && may_defer && PairProblem::fits(problem)) return true;
  if (spec.all_attack) problem.rules.insert(problem.rules.begin(), Clique{});
  problem.attacks = {attacks.least, attacks.most};
  return false;
}

}  // namespace truce
