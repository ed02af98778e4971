#include "pb/propagator.hpp"

#include <algorithm>
#include <cassert>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"

namespace truce::pb {

OccurrenceLists::OccurrenceLists(const PbFormula& indexed, const LinearObjective& cost, Interval budget)
    : formula(indexed),
      constraints(indexed.all_constraints()),
      uses(2 * static_cast<std::size_t>(indexed.variables())),
      charges(cost.by_literal(indexed.variables())),
      wastes(uses.size()),
      duals(constraints.size()) {
  if (budget.most >= 0 && budget.most < cost.total()) {
    Relaxation relaxation(constraints, charges);
    const Duals found = relaxation.solve(relaxation.first_rounds());
    duals = found.of_constraint;
    for (Literal literal = 0; literal < std::ssize(wastes); ++literal)
      wastes[literal] = found.reduced_costs[literal] - found.cheaper(variable_of(literal));
    allowance = relaxation.units(budget.most) - found.bound;
  }
  constraints.insert(constraints.end(),
                     {Constraint{cost.terms, budget.least}.simplified(), cost.within(budget.most)});
  duals.resize(constraints.size());
  for (int i = 0; i < std::ssize(constraints); ++i) {
    sort_down_by(constraints[i].terms, &Term::weight);
    for (const Term& term : constraints[i].terms) uses[term.literal].push_back({i, term.weight});
  }
}

Propagator::Propagator(const OccurrenceLists& indexed)
    : index(indexed), is_true_(indexed.uses.size()), open_sites_(indexed.formula.site_count()) {
  for (const Constraint& constraint : index.constraints) {
    State& state = constraints_.emplace_back(
        State{constraint.total() - constraint.degree, constraint.degree, constraint.degree,
              constraint.terms.empty() ? 0 : constraint.terms[0].weight});
    for (const Term& term : constraint.terms) state.demand -= value_of(term.literal) ? 0 : term.weight;
    unmet_ += constraint.degree > 0 ? 1 : 0;
  }
}

bool Propagator::start() {
  for (int i = 0; i < std::ssize(constraints_); ++i) {
    tight_.push_back(i);
    has_failed_ = has_failed_ || constraints_[i].slack < 0;
  }
  return propagate();
}

bool Propagator::assume(Literal literal) {
  if (!is_open(variable_of(literal))) return is_true(literal);
  set(literal);
  return propagate();
}

bool Propagator::assume(std::span<const Literal> literals) {
  for (const Literal literal : literals) {
    if (is_open(variable_of(literal))) set(literal);
    has_failed_ = has_failed_ || !is_true(literal);
  }
  return propagate();
}

void Propagator::set(Literal literal) {
  assert(is_open(variable_of(literal)));
  is_true_[literal] = 1;
  trail_.push_back(literal);
  open_sites_ -= variable_of(literal) < index.formula.site_count() ? 1 : 0;
  cost_ += index.charges[literal];
  waste_ += index.wastes[literal];
  const long is_on = value_of(literal) ? 1 : 0;
  for (const auto& [constraint, weight] : index.uses[literal]) {
    State& state = constraints_[constraint];
    unmet_ -= state.deficit > 0 && state.deficit <= weight ? 1 : 0;
    state.deficit -= weight;
    state.demand -= is_on * weight;
    waste_ += index.duals[constraint] * std::clamp(-state.deficit, 0L, weight);
  }
  for (const auto& [constraint, weight] : index.uses[negation(literal)]) {
    State& state = constraints_[constraint];
    state.slack -= weight;
    state.demand += is_on * weight;
    has_failed_ = has_failed_ || state.slack < 0;
    if (state.slack < state.heaviest && state.deficit > 0) tight_.push_back(constraint);
  }
  work_ += 8 + index.uses[literal].size() + index.uses[negation(literal)].size();
}

void Propagator::undo(std::size_t mark) {
  assert(mark <= trail_.size());
  has_failed_ = false;
  for (; trail_.size() > mark; trail_.pop_back()) {
    const Literal literal = trail_.back();
    is_true_[literal] = 0;
    open_sites_ += variable_of(literal) < index.formula.site_count() ? 1 : 0;
    cost_ -= index.charges[literal];
    waste_ -= index.wastes[literal];
    const long is_on = value_of(literal) ? 1 : 0;
    for (const auto& [constraint, weight] : index.uses[literal]) {
      State& state = constraints_[constraint];
      waste_ -= index.duals[constraint] * std::clamp(-state.deficit, 0L, weight);
      state.deficit += weight;
      assert(state.slack + state.deficit >= weight);  // their sum is the weight of the open terms
      state.demand += is_on * weight;
      unmet_ += state.deficit > 0 && state.deficit <= weight ? 1 : 0;
    }
    for (const auto& [constraint, weight] : index.uses[negation(literal)]) {
      constraints_[constraint].slack += weight;
      constraints_[constraint].demand -= is_on * weight;
    }
  }
}

// A term that outweighs its constraint's slack must be true.
bool Propagator::propagate() {
  const auto is_lost = [&] { return has_failed_ || waste_ > index.allowance; };
  while (!tight_.empty() && !is_lost()) {
    const int constraint = tight_.back();
    tight_.pop_back();
    for (const auto& [literal, weight] : index.constraints[constraint].terms) {
      if (weight <= constraints_[constraint].slack || constraints_[constraint].deficit <= 0 || is_lost())
        break;
      if (is_open(variable_of(literal))) set(literal);
      ++work_;
    }
  }
  tight_.clear();
  const bool is_alive = !is_lost() && may_be_connected();
  tick(32 + work_ - ticked_);
  ticked_ = work_;
  return is_alive;
}

// The vertices that are present must be joined by links that are not yet closed.
bool Propagator::may_be_connected() {
  const std::optional<Connectivity>& connectivity = index.formula.connectivity;
  if (!connectivity) return true;
  const auto holds = [&](Literal literal) { return literal < 0 ? literal == always : is_true(literal); };
  const auto first = std::ranges::find_if(connectivity->present, holds);
  if (first == connectivity->present.end()) return true;
  const std::vector<bool> reached =
      connectivity->reached(static_cast<int>(first - connectivity->present.begin()), [&](Literal open) {
        ++work_;
        return !holds(negation(open));
      });
  work_ += 40 + 2 * reached.size();
  for (std::size_t vertex = 0; vertex < reached.size(); ++vertex) {
    if (!reached[vertex] && holds(connectivity->present[vertex])) return false;
  }
  return true;
}

Values Propagator::values() const {
  Values values(is_true_.size() / 2);
  for (int variable = 0; variable < std::ssize(values); ++variable)
    values[variable] = is_true(literal_of(variable));
  return values;
}

// Of the constraints that need some open variable to be true, this takes the one with the least slack, and
// from it the literal that wastes least. If there is no such constraint, it takes the first open site.
Literal Propagator::choice() const {
  const int sites = index.formula.site_count();
  const int defining = 2 * static_cast<int>(index.formula.definitions.size());
  int tightest = -1;
  for (int constraint = 0; constraint < index.budget_constraint(); ++constraint) {
    if (constraints_[constraint].demand <= 0 || (constraint < defining && is_open(sites + constraint / 2)))
      continue;
    if (tightest < 0 || constraints_[constraint].slack < constraints_[tightest].slack) tightest = constraint;
  }
  work_ += constraints_.size() / 2;
  Literal best = never;
  for (int site = 0; tightest < 0 && best == never; ++site) best = is_open(site) ? literal_of(site) : never;
  if (tightest < 0) return best;
  for (const Term& term : index.constraints[tightest].terms) {
    if (!value_of(term.literal) || !is_open(variable_of(term.literal))) continue;
    if (best == never || index.wastes[term.literal] < index.wastes[best]) best = term.literal;
  }
  assert(best != never);
  return best;
}

}  // namespace truce::pb
