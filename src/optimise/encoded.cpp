#include "optimise/encoded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pb/backtrack.hpp"
#include "pb/clauses.hpp"
#include "pb/frontier_dp.hpp"
#include "rules/encode.hpp"
#include "truce/error.hpp"

namespace truce {

constexpr double seconds_per_repair_step = 2e-9;

using pb::PbFormula;
using pb::Term;

GroupSquares squares_of(const Placement& placement, const Board& board) {
  GroupSquares groups;
  for (const std::vector<Square>& group : placement) {
    std::ranges::transform(group, std::back_inserter(groups.emplace_back()),
                           [&](Square square) { return board.index(square); });
  }
  return groups;
}

EncodedOptimum::EncodedOptimum(const Problem& problem, const ObjectiveSpec& spec, Fingerprint job)
    : problem_(problem), spec_(spec), job_(std::move(job)) {
  require_encodable(problem_);
  EncodedProblem encoded = encode(problem_, spec_.measure);
  PbFormula& sized = encoded.formula;
  for (int group = 0; group < sized.groups; ++group) {
    if (std::ranges::count(spec_.open_groups, group) == 0) {
      sized.require(sized.pieces_of(group), {problem_.sizes[group], problem_.sizes[group]});
    } else if (group != spec_.open_groups[0]) {
      // The pieces that this group has and those that the first one lacks make up a whole board.
      std::vector<Term> terms = sized.pieces_of(group);
      const long room = pb::Constraint{terms}.total();
      for (const Term& term : sized.pieces_of(spec_.open_groups[0]))
        terms.push_back({pb::negation(term.literal), term.weight});
      sized.require(terms, {room, room});
    }
  }
  formula_ = std::make_shared<const PbFormula>(std::move(sized));
  set_objective(encoded.measured);
}

// The value is a constant plus some multiple of each variable. The worse value of each variable gets a cost.
void EncodedOptimum::set_objective(const std::vector<Term>& measured) {
  std::vector<Term> terms =
      spec_.measure == Measure::pieces ? formula_->pieces_of(spec_.open_groups[0]) : measured;
  if (spec_.measure == Measure::weight) {
    Integer total;
    for (const Integer& weight : problem_.weights) total += abs(weight);
    if (bit_length(total * formula_->groups) > most_weight_bits)  // each group has its own sites
      throw InputError(
          fmt::format("--weights: for an optimum, the sum of the weights' absolute values, times the number "
                      "of groups, has a limit of 2^{}",
                      most_weight_bits));
    for (const FixedPiece& placed : problem_.board.fixed)
      base_ += problem_.weights[problem_.board.index(placed.square)].get_si();
    for (int site = 0; site < formula_->site_count(); ++site) {
      for (const int square : formula_->sites[site].squares)
        terms.push_back({pb::literal_of(site), problem_.weights[square].get_si()});
    }
  }
  std::vector<long> multiples(formula_->variables());
  for (const auto& [literal, weight] : terms) {
    if (literal == pb::always || (literal >= 0 && !pb::value_of(literal))) base_ += weight;
    if (literal >= 0) multiples[pb::variable_of(literal)] += pb::value_of(literal) ? weight : -weight;
  }
  for (int variable = 0; variable < std::ssize(multiples); ++variable) {
    const long multiple = multiples[variable];
    const bool is_worse_if_true = (multiple > 0) == (spec_.sense == Sense::least);
    if (multiple != 0)
      objective_.terms.push_back({pb::literal_of(variable, is_worse_if_true), std::abs(multiple)});
    base_ += is_worse_if_true ? 0 : multiple;
  }
  total_ = objective_.total();
}

long EncodedOptimum::value_at(long size) const {
  return spec_.sense == Sense::least ? base_ + (total_ - size) : base_ - (total_ - size);
}

long EncodedOptimum::size_at(long value) const {
  return total_ - (spec_.sense == Sense::least ? value - base_ : base_ - value);
}

std::optional<GroupSquares> EncodedOptimum::squares_in(const std::optional<pb::Values>& values) const {
  return values ? std::optional(squares_of(formula_->placement(*values), problem_.board)) : std::nullopt;
}

void EncodedOptimum::relax(SearchBounds& bounds) const {
  const std::vector<pb::Constraint> constraints = formula_->all_constraints();
  pb::Relaxation relaxation(constraints, objective_.by_literal(formula_->variables()));
  // A short first stage gives a bound even if the run stops soon.
  for (const int rounds : {1, relaxation.first_rounds()}) {
    if (bounds.is_closed()) return;
    bounds.tighten({std::max(-1L, total_ - relaxation.cost_from(relaxation.solve(rounds).bound)), "prices"});
  }
}

// Each pass is about half as long as all the earlier ones together. Every other pass is a beam search, which
// is a sweep that keeps few states, if the board is narrow enough.
std::optional<Candidate> EncodedOptimum::search(SearchBounds& bounds, std::uint64_t seed, Run& run) {
  constexpr double longest_pass = 1;
  constexpr double shortest_pass = 1e-3;
  constexpr double shortest_sweep = 0.01;
  constexpr double passes_over_the_terms = 60;
  const double first_pass =
      shortest_pass + seconds_per_repair_step * passes_over_the_terms * formula_->length();
  const double seconds = std::max(first_pass, std::min(longest_pass, bounds.searched_seconds() / 2));
  const long budget = total_ - bounds.lower - 1;
  std::optional<GroupSquares> found;
  const bool sweeps = bounds.passes % 2 == 1 && seconds > shortest_sweep && frontier(false) != nullptr &&
                      frontier(false)->words <= 2;
  if (sweeps) {
    const auto states =
        static_cast<std::size_t>(2 * seconds / (seconds_per::state_priced * formula_->site_count() + 1e-9));
    found = squares_in(pb::FrontierDp(frontier(false), objective_, budget).beam_search(100 + states, run));
  } else {
    if (!local_search_) local_search_.emplace(*formula_, objective_, Random(seed));
    found = squares_in(
        local_search_->improve(budget, total_ - bounds.upper.size, seconds / seconds_per_repair_step));
  }
  if (!run.should_stop()) {
    ++bounds.passes;
    bounds.searched_micros += std::llround(1'000'000 * seconds);
  }
  if (!found) return std::nullopt;
  return Candidate{std::move(*found), sweeps ? "a narrow sweep" : "repair"};
}

const std::shared_ptr<const pb::FrontierSpec>& EncodedOptimum::frontier(bool is_reversed) {
  constexpr double longest = 2e6;
  if (!frontiers_.contains(is_reversed)) {
    std::optional<pb::FrontierSpec> laid_out;
    if (formula_->length() <= longest) laid_out = pb::FrontierSpec::of(*formula_, is_reversed);
    frontiers_[is_reversed] =
        laid_out ? std::make_shared<const pb::FrontierSpec>(std::move(*laid_out)) : nullptr;
  }
  return frontiers_[is_reversed];
}

// Any placement that the sweep finds is optimal.
std::optional<DecisionPlan> EncodedOptimum::by_sweep(long size, const Run& run) {
  if (frontier(run.is_second()) == nullptr) return std::nullopt;
  const pb::FrontierDp sweep(frontier(run.is_second()), objective_, total_ - size);
  return DecisionPlan{
      .cost = sweep.cost_of_cheapest(),
      .decide =
          [this, sweep, size](Run& active) {
            return squares_in(sweep.cheapest(Fingerprint(job_).add("sweep", total_ - size), active));
          },
      .finds_the_best = true};
}

std::optional<DecisionPlan> EncodedOptimum::by_search(long size) {
  if (formula_->variables() > pb::Backtracking::most_variables) return std::nullopt;
  const auto search =
      std::make_shared<const pb::Backtracking>(formula_, objective_, Interval{0, total_ - size});
  return DecisionPlan{
      search->cost(false), [this, search, size](Run& active) {
        return squares_in(search->find(Fingerprint(job_).add("search", total_ - size), active));
      }};
}

// The SAT solver's time cannot be predicted, so the estimate is a guess from the size, which the portfolio
// corrects. On a large board, SAT is of use only for finding a first placement.
std::optional<DecisionPlan> EncodedOptimum::by_sat(long size, bool is_first, bool insists) {
  constexpr int most_sites = 400;
  constexpr double sites_to_double = 25;
  const int sites = formula_->site_count();
  if (sites > most_sites && !is_first && !insists) return std::nullopt;
  const auto bounded = std::make_shared<PbFormula>(*formula_);
  bounded->required.push_back(objective_.within(total_ - size));
  if (!pb::suits_sat(*bounded)) return std::nullopt;
  const double seconds =
      10 * seconds_per::sat_call * std::exp2(std::min(sites / sites_to_double, is_first ? 4.0 : 9.0));
  return DecisionPlan{{seconds, 0, true},
                      [this, bounded](Run& active) { return squares_in(pb::find_by_sat(*bounded, active)); }};
}

}  // namespace truce
