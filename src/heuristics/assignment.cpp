#include "heuristics/assignment.hpp"

#include <algorithm>

#include "base/ticks.hpp"

namespace truce::heuristics {
namespace {

using pb::literal_of;
using pb::negation;
using pb::variable_of;

constexpr std::size_t most_lazy_cuts = 20'000;

}  // namespace

Assignment::Assignment(const pb::Minimisation& to_solve, bool keeps_scores)
    : problem(to_solve),
      sites_count_(problem.formula.site_count()),
      defined_(static_cast<int>(problem.formula.definitions.size())),
      charges_(problem.objective.by_literal(problem.formula.variables())),
      values_(problem.formula.completed({})),
      is_true_(charges_.size()),
      uses_(charges_.size()),
      scores_(keeps_scores && defined_ == 0 ? sites_count_ : 0),
      violated_(defined_ + 1 + problem.formula.required.size() +
                (problem.formula.is_linear() ? 0 : most_lazy_cuts)),
      sites_{IndexSet(sites_count_), IndexSet(sites_count_)},
      has_wide_budget_(problem.formula.has_only_sites(problem.objective.terms)),
      total_(problem.objective.total()),
      budget_(total_) {
  const pb::PbFormula& formula = problem.formula;
  for (int variable = 0; variable < formula.variables(); ++variable)
    is_true_[literal_of(variable, values_[variable])] = 1;
  for (int site = 0; site < sites_count_; ++site) sites_[0].add(site);
  cost_ = problem.objective.cost_of(values_);
  for (const pb::Constraint& definition : formula.definitions) track(definition);
  pb::Constraint saved{problem.objective.terms};
  for (pb::Term& term : saved.terms) term.literal = negation(term.literal);
  has_wide_budget_ ? track_wide(saved) : track(saved);
  for (const pb::Constraint& constraint : formula.required) {
    const bool is_large =
        2 * std::ssize(constraint.terms) * formula.groups > sites_count_ && constraint.terms.size() > 8;
    const bool is_wide =
        is_large && formula.has_only_sites(constraint.terms) &&
        std::ranges::max(constraint.terms, {}, &pb::Term::weight).weight < constraint.degree &&
        wide_.size() <= 4 * static_cast<std::size_t>(formula.groups);
    is_wide ? track_wide(constraint) : track(constraint);
  }
}

void Assignment::track(const pb::Constraint& constraint) {
  const auto number = static_cast<int>(rows_.size());
  Row row{constraint.degree,     1, terms_.size(), static_cast<int>(constraint.terms.size()), 0, 0,
          constraint.degree == 1};
  tick(4 * constraint.terms.size());
  for (const auto& [literal, weight] : constraint.terms) {
    terms_.push_back({literal, static_cast<int>(weight)});
    uses_[literal].push_back({number, static_cast<int>(weight)});
    row.heaviest = std::max(row.heaviest, static_cast<int>(weight));
    row.deficit -= holds(literal) ? weight : 0;
    row.true_literals ^= holds(literal) ? literal : 0;
  }
  rows_.push_back(row);
  if (number < defined_) return;
  if (row.deficit > 0) violated_.add(number);
  violation_ += std::max(0L, row.deficit);
  add_scores(row, row.deficit, 1);
}

void Assignment::track_wide(const pb::Constraint& constraint) {
  Wide& wide = wide_.emplace_back(Wide{std::vector<long>(sites_count_), constraint.degree});
  for (const auto& [literal, weight] : constraint.terms) {
    wide.gains[variable_of(literal)] = pb::value_of(literal) ? weight : -weight;
    wide.deficit -= holds(literal) ? weight : 0;
    (pb::value_of(literal) ? wide.wants_more : wide.wants_fewer) = true;
  }
}

const Assignment::Wide* Assignment::violated_wide() const {
  const auto found =
      std::find_if(wide_.rbegin(), wide_.rend(), [](const Wide& each) { return each.deficit > 0; });
  return found != wide_.rend() ? &*found : nullptr;
}

// Adds to each score this many times what the flip would add to the row's deficit, if that were `deficit`.
void Assignment::add_scores(const Row& row, long deficit, long penalty) {
  if (scores_.empty() || deficit + row.heaviest <= 0) return;
  const long unmet = std::max(0L, deficit);
  for (const auto& [literal, weight] : std::span(terms_).subspan(row.start, row.length))
    scores_[variable_of(literal)] +=
        penalty * (std::max(0L, deficit + (holds(literal) ? weight : -weight)) - unmet);
  work_ += row.length;
}

// It leaves the score of the changed literal's own site wrong.
inline void Assignment::rescore(const Row& row, long old_deficit, Literal changed) {
  if (!row.is_clause) {
    add_scores(row, old_deficit, -row.penalty);
    return add_scores(row, row.deficit, row.penalty);
  }
  const long change = row.penalty * (old_deficit - row.deficit);
  const long greater = std::max(old_deficit, row.deficit);
  if (greater == 0) scores_[variable_of(row.true_literals ^ (change > 0 ? changed : 0))] -= change;
  if (greater != 1) return;
  for (const Term& term : std::span(terms_).subspan(row.start, row.length))
    scores_[variable_of(term.literal)] += change;
  work_ += row.length / 2;
}

inline void Assignment::shift(int row, long weight) {
  Row& shifted = rows_[row];
  const long before = std::exchange(shifted.deficit, shifted.deficit - weight);
  if (before <= 0 && shifted.deficit <= 0) return;
  const bool has_crossed = (before > 0) != (shifted.deficit > 0);
  if (row < defined_) return has_crossed ? unsettled_.push_back(row) : void();
  violation_ += shifted.penalty * (std::max(0L, shifted.deficit) - std::max(0L, before));
  if (has_crossed) before > 0 ? violated_.remove(row) : violated_.add(row);
}

void Assignment::set(Literal literal) {
  values_[variable_of(literal)] = pb::value_of(literal);
  is_true_[literal] = 1;
  is_true_[negation(literal)] = 0;
  cost_ += charges_[literal] - charges_[negation(literal)];
  for (const Literal each : {literal, negation(literal)}) {
    for (const auto& [row, weight] : uses_[each]) {
      const long before = rows_[row].deficit;
      shift(row, each == literal ? weight : -weight);
      if (scores_.empty()) continue;
      rows_[row].true_literals ^= each;
      rescore(rows_[row], before, each);
    }
    work_ += 4 + 2 * uses_[each].size();
  }
}

void Assignment::flip(int site) {
  const bool was_used = is_used(site);
  const long score = scores_.empty() ? 0 : scores_[site];
  set(literal_of(site, !was_used));
  if (!scores_.empty()) scores_[site] = -score;
  while (!unsettled_.empty()) {
    const Literal literal =
        literal_of(sites_count_ + unsettled_.back(), rows_[unsettled_.back()].deficit <= 0);
    unsettled_.pop_back();
    if (!holds(literal)) set(literal);
  }
  for (Wide& wide : wide_) wide.deficit += was_used ? wide.gains[site] : -wide.gains[site];
  sites_[was_used ? 1 : 0].remove(site);
  sites_[was_used ? 0 : 1].add(site);
}

void Assignment::assign(const Values& values) {
  for (int site = 0; site < sites_count_; ++site) {
    if (is_used(site) != values[site]) flip(site);
  }
  work_ += sites_count_;
}

long Assignment::score_by_trial(int site) {
  const long before = violation_;
  flip(site);
  const long after = violation_;
  flip(site);
  return after - before;
}

long Assignment::own_score_of(int site) {
  const Literal now = literal_of(site, is_used(site));
  long score = 0;
  for (const Literal each : {now, negation(now)}) {
    for (auto use = uses_[each].rbegin(); use != uses_[each].rend() && use->row >= defined_; ++use, ++work_) {
      const Row& row = rows_[use->row];
      const long deficit = row.deficit + (each == now ? use->weight : -use->weight);
      score += row.penalty * (std::max(0L, deficit) - std::max(0L, row.deficit));
    }
  }
  ++work_;
  return score;
}

int Assignment::site_behind(Literal wanted, Random& random) {
  while (variable_of(wanted) >= sites_count_) {
    const std::span<const Term> terms = terms_of(variable_of(wanted) - sites_count_);
    std::size_t i = random.pick(terms.size());
    while (holds(terms[i].literal) == pb::value_of(wanted)) i = (i + 1) % terms.size();
    wanted = pb::value_of(wanted) ? terms[i].literal : negation(terms[i].literal);
    work_ += 10;
  }
  return variable_of(wanted);
}

void Assignment::set_budget(long most_cost) {
  most_cost = problem.rounded_down(std::min(most_cost, total_));
  const long rise = most_cost - std::exchange(budget_, most_cost);
  has_wide_budget_ ? void(wide_[0].deficit -= rise) : shift(defined_, rise);
}

void Assignment::raise_penalty(int constraint) {
  Row& row = rows_[constraint];
  ++row.penalty;
  violation_ += row.deficit;
  if (!row.is_clause || scores_.empty()) return add_scores(row, row.deficit, 1);
  for (const Term& term : terms_of(constraint)) --scores_[variable_of(term.literal)];
  work_ += 2 + row.length / 2;
}

bool Assignment::is_full() const {
  return rows_.size() >= defined_ + problem.formula.required.size() + most_lazy_cuts;
}

bool Assignment::confirm() {
  if (problem.formula.is_linear()) return true;
  const std::vector<pb::Constraint> cuts = problem.formula.lazy_cuts(values());
  work_ += static_cast<std::size_t>(problem.formula.length());
  for (const pb::Constraint& cut : cuts) {
    if (!is_full()) track(cut);
  }
  return cuts.empty();
}

}  // namespace truce::heuristics
