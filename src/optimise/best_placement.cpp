#include "optimise/best_placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/survey.hpp"
#include "engines/domination/empty_lines.hpp"
#include "engines/domination/rook_cover.hpp"
#include "model/identity.hpp"
#include "pb/backtrack.hpp"
#include "pb/clauses.hpp"
#include "pb/tabulate.hpp"
#include "rules/lower.hpp"
#include "run/parts.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

using conditions::Conditions;
using conditions::Term;

constexpr Named<BestPlacement::Prover> rule_provers[] = {
    {"empty-lines", &BestPlacement::by_empty_lines},
    {"sweep", &BestPlacement::by_sweep},
    {"search", &BestPlacement::by_search},
    {"sat", &BestPlacement::by_sat},
};

constexpr const char* local_search = "repair";
// Without a time limit, local search ends after this long, and the SAT solver after about that long.
constexpr double untimed_search_seconds = 4;
constexpr double untimed_sat_seconds = 120;

}  // namespace

std::vector<std::string> best_placement_method_names() {
  std::vector<std::string> names = names_in(rule_provers);
  names.insert(names.begin(), local_search);
  return names;
}

BestPlacement::BestPlacement(Problem problem, Aim aim, SearchOptions wanted)
    : Objective(problem.board.is_small() ? problem.board.size() : 0, std::move(wanted)),
      problem_(std::move(problem)),
      aim_(std::move(aim)) {
  require_lowerable(problem_);
  Lowered lowered = lower(problem_, aim_.measure);
  Conditions& sized = lowered.conditions;
  for (int group = 0; group < sized.groups; ++group) {
    if (std::ranges::count(aim_.open_groups, group) == 0) {
      sized.require(sized.pieces_of(group), {problem_.sizes[group], problem_.sizes[group]});
    } else if (group != aim_.open_groups[0]) {
      // The pieces that this group has and those that the first one lacks make up a whole board.
      std::vector<Term> terms = sized.pieces_of(group);
      const long room = conditions::Sum{terms}.total();
      for (const Term& term : sized.pieces_of(aim_.open_groups[0]))
        terms.push_back({conditions::negation(term.literal), term.weight});
      sized.require(terms, {room, room});
    }
  }
  conditions_ = std::make_shared<const Conditions>(std::move(sized));
  set_charges(lowered.measured);
}

// The value is a constant plus some multiple of each variable. Each variable is charged for its worse value.
void BestPlacement::set_charges(const std::vector<Term>& measured) {
  std::vector<Term> terms =
      aim_.measure == Measure::pieces ? conditions_->pieces_of(aim_.open_groups[0]) : measured;
  if (aim_.measure == Measure::weight) {
    Integer total;
    for (const Integer& weight : problem_.weights) total += abs(weight);
    if (bit_length(total * conditions_->groups) > most_weight_bits)  // each group has its own sites
      throw InputError(
          fmt::format("--weights: for an optimum, the sum of the weights' absolute values, times the number "
                      "of groups, has a limit of 2^{}",
                      most_weight_bits));
    for (const FixedPiece& placed : problem_.board.fixed)
      base_ += problem_.weights[problem_.board.index(placed.square)].get_si();
    for (int site = 0; site < conditions_->site_count(); ++site) {
      for (const int square : conditions_->sites[site].squares)
        terms.push_back({conditions::literal_of(site), problem_.weights[square].get_si()});
    }
  }
  std::vector<long> multiples(conditions_->variables());
  for (const auto& [literal, weight] : terms) {
    if (literal == conditions::always || (literal >= 0 && !conditions::value_of(literal))) base_ += weight;
    if (literal >= 0)
      multiples[conditions::variable_of(literal)] += conditions::value_of(literal) ? weight : -weight;
  }
  for (int variable = 0; variable < std::ssize(multiples); ++variable) {
    const long multiple = multiples[variable];
    const bool is_worse_if_true = (multiple > 0) == (aim_.sense == Sense::least);
    if (multiple != 0)
      charges_.terms.push_back({conditions::literal_of(variable, is_worse_if_true), std::abs(multiple)});
    base_ += is_worse_if_true ? 0 : multiple;
  }
  total_ = charges_.total();
}

long BestPlacement::value_at(long size) const {
  return aim_.sense == Sense::least ? base_ + (total_ - size) : base_ - (total_ - size);
}

long BestPlacement::cost_of_value(long value) const {
  return aim_.sense == Sense::least ? value - base_ : base_ - value;
}

Bounds BestPlacement::bounds_of(const Bracket& bracket) const {
  const long found = value_at(bracket.lower);
  const long limit = value_at(bracket.upper.size);
  if (aim_.sense == Sense::most) return {found, limit, bracket.best.source, bracket.upper.source};
  return {limit, found, bracket.upper.source, bracket.best.source};
}

std::string BestPlacement::words_for(const Bracket& bracket) const {
  if (bracket.lower < 0)
    return fmt::format("at {} {} if there is a placement", aim_.sense == Sense::most ? "most" : "least",
                       value_at(bracket.upper.size));
  const Bounds bounds = bounds_of(bracket);
  return fmt::format("at least {}, at most {}", bounds.lower.get_str(), bounds.upper.get_str());
}

Fingerprint BestPlacement::job() const {
  return Fingerprint("best placement", identity_of(problem_), aim_.sense, aim_.measure, aim_.open_groups);
}

Placement BestPlacement::placement_of(const GroupSquares& groups) const {
  Placement placement;
  for (const std::vector<int>& group : groups) {
    std::ranges::transform(group, std::back_inserter(placement.emplace_back()),
                           [&](int square) { return problem_.board.square(square); });
  }
  return placement;
}

GroupSquares BestPlacement::squares_of(const Placement& placement) const {
  GroupSquares groups;
  for (const std::vector<Square>& group : placement) {
    std::ranges::transform(group, std::back_inserter(groups.emplace_back()),
                           [&](Square square) { return problem_.board.index(square); });
  }
  return groups;
}

std::optional<GroupSquares> BestPlacement::squares_of(const std::optional<conditions::Values>& values) const {
  return values ? std::optional(squares_of(conditions_->placement(*values))) : std::nullopt;
}

// The checker measures the placement, so the value that is reported never rests on the conditions.
long BestPlacement::size_of(const GroupSquares& groups) const {
  const Watch none(nullptr);  // a placement that was found before a stop still counts
  for (int group = 0; group < std::ssize(groups); ++group) {
    const bool is_open = std::ranges::count(aim_.open_groups, group) > 0;
    if (std::ssize(groups[group]) !=
        (is_open ? std::ssize(groups[aim_.open_groups[0]]) : problem_.sizes[group]))
      return -1;
  }
  const Survey survey(problem_, placement_of(groups));
  return survey.keeps_the_rules() ? total_ - cost_of_value(survey.measure(aim_)) : -1;
}

Bracket BestPlacement::first_bracket() const {
  Bracket bracket{.upper = {total_, "the size of the board"}};
  offer(bracket, {GroupSquares(conditions_->groups), "no pieces"});
  return bracket;
}

bool BestPlacement::counts_fewest_pieces() const {
  return aim_.sense == Sense::least && aim_.measure == Measure::pieces && problem_.has_one_group();
}

void BestPlacement::start(Bracket& bracket, Run& run) {
  is_timed_ = std::isfinite(run.time_limit()) && !run.is_divided();
  if (!options.method.empty() && options.method != local_search) return;
  const auto bound_cost = [&](std::optional<long> least, const char* source) {
    if (least) bracket.tighten({std::max(-1L, total_ - *least), source});
  };
  if (counts_fewest_pieces()) bound_cost(fewest_queens_by_border(problem_), "the border of the empty lines");
  search(bracket, run);  // before the slower bounds, so that a short run has a placement
  if (bracket.is_closed()) return;
  const std::vector<conditions::Sum> sums = conditions_->all_sums();
  conditions::Relaxation relaxation(sums, charges_.by_literal(conditions_->variables()));
  // A short first stage gives a bound even if the run stops soon.
  for (const int rounds : {1, relaxation.first_rounds()}) {
    if (!bracket.is_closed()) bound_cost(relaxation.cost_from(relaxation.solve(rounds).bound), "prices");
  }
  if (counts_fewest_pieces() && !bracket.is_closed())
    bound_cost(fewest_by_rook_cover(problem_, run), "rook-cover");
}

bool BestPlacement::can_search(const Bracket& bracket) const {
  return (options.method.empty() || options.method == local_search) &&
         (is_timed_ || bracket.searched_seconds() < untimed_search_seconds);
}

// Each pass is about half as long as all before it. Every other one is a sweep that keeps few states, if the
// board is narrow enough.
void BestPlacement::search(Bracket& bracket, Run& run) {
  constexpr double longest_pass = 1;
  constexpr double shortest_pass = 1e-3;
  constexpr double shortest_sweep = 0.01;
  constexpr double passes_over_the_terms = 60;
  announce("local search", bracket, run);
  const double first_pass =
      shortest_pass + seconds_per::repair_step * passes_over_the_terms * conditions_->length();
  const double seconds = std::max(first_pass, std::min(longest_pass, bracket.searched_seconds() / 2));
  const long budget = total_ - bracket.lower - 1;
  std::optional<GroupSquares> found;
  const bool sweeps = bracket.passes % 2 == 1 && seconds > shortest_sweep && course(false) != nullptr &&
                      course(false)->words <= 2;
  if (sweeps) {
    const auto states = static_cast<std::size_t>(
        2 * seconds / (seconds_per::state_priced * conditions_->site_count() + 1e-9));
    found = squares_of(conditions::Tabulation(course(false), charges_, budget).promising(100 + states, run));
  } else {
    if (!repair_) repair_.emplace(*conditions_, charges_, Random(options.seed));
    found =
        squares_of(repair_->improve(budget, total_ - bracket.upper.size, seconds / seconds_per::repair_step));
  }
  const char* source = sweeps ? "a narrow sweep" : local_search;
  if (found && size_of(*found) <= bracket.lower)
    throw InternalError(fmt::format("the checker rejected a placement from {}", source));
  if (found) offer(bracket, {std::move(*found), source});
  if (run.should_stop()) return;
  ++bracket.passes;
  bracket.searched_micros += std::llround(1'000'000 * seconds);
}

const std::shared_ptr<const conditions::Course>& BestPlacement::course(bool is_reversed) {
  constexpr double longest = 2e6;
  if (!courses_.contains(is_reversed)) {
    std::optional<conditions::Course> laid_out;
    if (conditions_->length() <= longest) laid_out = conditions::Course::of(*conditions_, is_reversed);
    courses_[is_reversed] =
        laid_out ? std::make_shared<const conditions::Course>(std::move(*laid_out)) : nullptr;
  }
  return courses_[is_reversed];
}

std::optional<Attempt> BestPlacement::by_empty_lines(const Bracket& bracket, long budget, const Run& run) {
  if (!counts_fewest_pieces() || !EmptyLines::applies(problem_, budget)) return std::nullopt;
  const auto sizes = std::make_shared<std::vector<EmptyLines>>();
  Cost cost;
  for (long queens = run.is_second() ? 0 : total_ - bracket.upper.size; queens <= budget; ++queens)
    cost += sizes->emplace_back(problem_, queens).cost();
  return Attempt{cost, [this, sizes](Run& active) {
                   std::optional<Placement> found;
                   for_each_job(sizes->size(),
                                [&](std::size_t i) { found = found ? found : (*sizes)[i].find(active); });
                   return found ? std::optional(squares_of(*found)) : std::nullopt;
                 }};
}

std::optional<Attempt> BestPlacement::by_sweep(const Bracket&, long budget, const Run& run) {
  if (!run.is_second() && swept_size_ && total_ - budget > *swept_size_)
    return Attempt{{}, [](Run&) { return std::nullopt; }};
  if (course(run.is_second()) == nullptr) return std::nullopt;
  const conditions::Tabulation sweep(course(run.is_second()), charges_, budget);
  return Attempt{sweep.cost_of_cheapest(), [this, sweep, budget](Run& active) {
                   std::optional<GroupSquares> found =
                       squares_of(sweep.cheapest(job().add("sweep", budget), active));
                   if (found) swept_size_ = size_of(*found);
                   return found;
                 }};
}

std::optional<Attempt> BestPlacement::by_search(const Bracket&, long budget, const Run&) {
  if (conditions_->variables() > conditions::Backtracking::most_variables) return std::nullopt;
  const auto search =
      std::make_shared<const conditions::Backtracking>(conditions_, charges_, Amount{0, budget});
  return Attempt{search->cost(false), [this, search, budget](Run& active) {
                   return squares_of(search->find(job().add("search", budget), active));
                 }};
}

// Nothing foretells the solver's time, so its estimate is a guess from the size, which overruns correct. On a
// large board it is only of use for finding a first placement.
std::optional<Attempt> BestPlacement::by_sat(const Bracket& bracket, long budget, const Run& run) {
  constexpr int most_sites = 400;
  constexpr double sites_to_double = 25;
  const int sites = conditions_->site_count();
  if (sites > most_sites && bracket.lower >= 0 && options.method.empty() && !run.forced())
    return std::nullopt;
  const auto bounded = std::make_shared<Conditions>(*conditions_);
  bounded->required.push_back(charges_.within(budget));
  if (!conditions::suits_sat(*bounded)) return std::nullopt;
  const double seconds = 10 * seconds_per::sat_call *
                         std::exp2(std::min(sites / sites_to_double, bracket.lower < 0 ? 4.0 : 9.0));
  return Attempt{{seconds}, [this, bounded](Run& active) {
                   return squares_of(conditions::find_by_sat(*bounded, active));
                 }};
}

// An attempt is given up when it has taken several times its estimate, unless it is the only way left, or
// other processes rely on it. Without a time limit, what is out of reach is not attempted.
std::optional<Attempt> BestPlacement::attempt(const Bracket& bracket, long size, const MethodFilter& may_use,
                                              const Run& run) {
  constexpr double cheap_enough = 3e-3;
  constexpr double worst_error = 4;
  constexpr double least_seconds = 0.05;
  const bool insists = run.forced() || !options.method.empty();
  const auto ask = [&](Prover prover, double to_beat) -> std::optional<Attempt> {
    if (to_beat < seconds_per::prices_found * conditions_->length())
      return std::nullopt;  // planning would take longer
    std::optional<Attempt> offer = (this->*prover)(bracket, total_ - size, run);
    if (!offer) return std::nullopt;
    const auto error = errors_.find(std::ranges::find(rule_provers, prover, &Named<Prover>::method)->name);
    if (error != errors_.end()) offer->cost.seconds *= error->second;
    const bool is_hopeless =
        !is_within_reach(offer->cost, run) ||
        (prover == &BestPlacement::by_sat && !is_timed_ && offer->cost.seconds > untimed_sat_seconds);
    return is_hopeless && !insists ? std::nullopt : offer;
  };
  Choice<Attempt> choice = choose<Attempt>(rule_provers, {may_use, cheap_enough}, run, ask);
  const bool has_rival = !choice.rival_seconds || std::isfinite(*choice.rival_seconds) ||
                         (choice.best && choice.best->method.has("sat") && !insists);
  if (choice.best && has_rival && options.method.empty() && !run.is_divided() && !run.is_merging())
    choice.best->seconds_allowed = least_seconds + worst_error * choice.best->cost.seconds;
  return std::move(choice.best);
}

void BestPlacement::overran(const Attempt& attempt) {
  constexpr double least_estimate = 1e-4;
  errors_.try_emplace(attempt.method.text(), 1).first->second *=
      2 * *attempt.seconds_allowed / std::max(least_estimate, attempt.cost.seconds);
}

}  // namespace truce
