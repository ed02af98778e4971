#include "question/rule_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/problem_forms.hpp"
#include "syntax/range.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

constexpr Interval at_least_one{1, Interval::unlimited};

// The two ends of `J`, `A..B`, `A..` or `any`. A missing one is no limit.
using IntervalEnds = std::array<std::optional<Expression>, 2>;

IntervalEnds ends_of(const std::string& written, const std::string& option) {
  const std::string text = plain_text(written);
  if (lower_case(text) == "any") return {};
  refuse_dashed_range(text, option);
  const std::size_t dots = text.find("..");
  const std::string last = text.substr(dots == std::string::npos ? 0 : dots + 2);
  return {Expression(text.substr(0, dots), option),
          trimmed(last).empty() ? std::nullopt : std::optional(Expression(last, option))};
}

bool says_all(const std::string& attacks) {
  return lower_case(plain_text(attacks)) == "all";
}

struct RuleOptions {
  const Question& question;
  const DrawnBoard& drawing;
  const Variables* variables;  // null if it is asked only which rules there are

  [[nodiscard]] std::optional<Interval> amount(const std::string& text, const std::string& option) const {
    if (text.empty()) return std::nullopt;
    if (variables == nullptr) return Interval{};
    const auto [least, most] = ends_of(text, option);
    const Interval found{least ? least->value_in(*variables, 0, longest_side) : 0,
                         most ? most->value_in(*variables, 0, longest_side) : Interval::unlimited};
    if (found.least > found.most)
      throw InputError(fmt::format("{} {} is empty: a range goes upwards", option, text));
    return found;
  }
};

template <class Kind>
std::optional<Rule> rule_if(bool is_asked, Kind rule) {
  return is_asked ? std::optional<Rule>(std::move(rule)) : std::nullopt;
}

struct RuleRow {
  std::optional<Rule> (*read)(const RuleOptions&);  // nothing if the question does not ask for it
  bool allows_attacks;                              // whether it changes the default of --attacks to any
};

// clang-format off
constexpr RuleRow rule_rows[] = {
    {[](const RuleOptions& o) {
       return rule_if(o.question.dominating, Cover{at_least_one, false, o.question.cover_holes});
     }, true},
    {[](const RuleOptions& o) {
       return rule_if(o.question.total_dominating, Cover{at_least_one, true, o.question.cover_holes});
     }, true},
    {[](const RuleOptions& o) {
       const auto amount = o.amount(o.question.covered, "--covered");
       return rule_if(amount.has_value(), Cover{amount.value_or(Interval{}), false, o.question.cover_holes});
     }, true},
    {[](const RuleOptions& o) {
       const auto amount = o.amount(o.question.unattacked, "--unattacked");
       // With --of unattacked, a rule that allows any number carries --cover-holes to the measure.
       const bool is_measured = o.question.cover_holes && lower_case(o.question.of) == "unattacked";
       return rule_if(amount || is_measured,
                      Unattacked{amount.value_or(Interval{0, Interval::unlimited}), o.question.cover_holes});
     }, true},
    {[](const RuleOptions& o) {
       const auto amount = o.amount(o.question.each_attacks, "--each-attacks");
       return rule_if(amount.has_value(), Degree{amount.value_or(Interval{})});
     }, true},
    {[](const RuleOptions& o) { return rule_if(o.question.connected, Connected{}); }, true},
    {[](const RuleOptions& o) {
       const Quota quota{o.amount(o.question.per_row, "--per-row"),
                         o.amount(o.question.per_column, "--per-column"),
                         o.amount(o.question.per_diagonal, "--per-diagonal")};
       return rule_if(quota.per_row || quota.per_column || quota.per_diagonal, quota);
     }, false},
    {[](const RuleOptions& o) {
       const Interval pieces = o.amount(o.question.per_region, "--per-region").value_or(Interval{1, 1});
       return rule_if(o.question.regions, Regions{o.drawing.regions.region_at, o.drawing.regions.names, pieces});
     }, false},
    {[](const RuleOptions& o) {
       return rule_if(o.question.minimal || o.question.maximal, Extremal{o.question.minimal, o.question.maximal});
     }, false},
};
// clang-format on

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
  if (!question.per_region.empty() && !question.regions)
    throw InputError("--per-region needs --regions, and a file that names them");
  if (question.cover_holes && find_rule<Cover>(problem.rules) == nullptr &&
      find_rule<Unattacked>(problem.rules) == nullptr)
    throw InputError(
        "--cover-holes needs a rule on attacked squares: --dominating, --total-dominating, --covered or "
        "--unattacked");
  if (question.xray && has_piece([](const Piece& piece) { return !piece.is_plain() && !piece.is_blocker(); }))
    throw InputError(
        "--xray does not apply to a hopper or a lame leaper, whose attacks depend on the pieces in its way");
  if (question.total_dominating && has_piece([](const Piece& piece) { return piece.is_blocker(); }))
    throw InputError(
        "--total-dominating does not apply with a blocker, since attacks on it never count; --dominating "
        "does");
}

}  // namespace

Assumptions assumptions_in(const Question& question) {
  const RuleOptions options{question, {}, nullptr};
  Assumptions assumed{question.command == Command::min && !question.weights && question.of.empty(),
                      !question.of.empty()};
  for (const RuleRow& row : rule_rows) {
    if (!row.read(options)) continue;
    assumed.dominating = false;
    assumed.any_attacks = assumed.any_attacks || row.allows_attacks;
  }
  assumed.any_attacks = assumed.any_attacks || assumed.dominating;
  return assumed;
}

bool read_rules(const Question& question, const DrawnBoard& drawing, const Variables& variables,
                bool may_defer, Problem& problem) {
  const RuleOptions options{question, drawing, &variables};
  const Assumptions assumed = assumptions_in(question);
  for (const RuleRow& row : rule_rows) {
    std::optional<Rule> rule = row.read(options);
    if (rule) problem.rules.push_back(std::move(*rule));
  }
  problem.weights = drawing.weights;
  problem.xray = question.xray;
  const bool is_all = says_all(question.attacks);
  const std::optional<Interval> given = is_all ? std::nullopt : options.amount(question.attacks, "--attacks");
  if (assumed.dominating) {
    if (is_all || (given && given->least > 0))
      throw InputError(
          "min with --attacks and no other rule could mean two things: add --dominating, or --covered any if "
          "no square need be attacked");
    problem.rules.emplace_back(Cover{at_least_one, false, question.cover_holes});
  }
  refuse_misfits(question, problem);
  if (is_all && may_defer && PairProblem::fits(problem)) return true;
  if (is_all) problem.rules.insert(problem.rules.begin(), Clique{});
  const Interval attacks =
      given.value_or(Interval{0, assumed.any_attacks || is_all ? Interval::unlimited : 0});
  problem.attacks = {attacks.least, attacks.most};
  return false;
}

bool has_rule(const Question& question) {
  const RuleOptions options{question, {}, nullptr};
  return !question.attacks.empty() ||
         std::ranges::any_of(rule_rows, [&](const RuleRow& row) { return row.read(options).has_value(); });
}

bool rules_vary_with(const Question& question, char variable) {
  return std::ranges::any_of(options(), [&](const Option& option) {
    if (option.value != "J") return false;
    const std::string& text = question.*std::get<0>(option.member);
    if (text.empty() || says_all(text)) return false;
    return std::ranges::any_of(ends_of(text, std::string(option.flags)),
                               [&](const auto& end) { return end && end->uses(variable); });
  });
}

std::string words_of_rules(const Problem& problem, bool all_attacking) {
  const AttackRange attacks = problem.attacks;
  std::string text = all_attacking        ? Clique::words()
                     : attacks.is_peace() ? "none attacking another"
                     : attacks.is_any()   ? "attacking or not"
                                          : "with " + attacks.words("attacking pair");
  const bool says_enough =
      find_rule<Clique>(problem.rules) != nullptr || find_rule<Degree>(problem.rules) != nullptr;
  if (attacks.is_any() && says_enough) text.clear();
  for (const Rule& rule : problem.rules) text += (text.empty() ? "" : ", ") + words_of(rule);
  return problem.xray ? text + ", through other pieces" : text;
}

}  // namespace truce
