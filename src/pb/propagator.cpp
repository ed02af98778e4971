#include "pb/propagator.hpp"

#include <algorithm>

#include "base/ticks.hpp"

namespace truce::conditions {

Index::Index(const Conditions& indexed, const Charges& cost, Amount budget)
    : conditions(indexed),
      sums(indexed.all_sums()),
      uses(2 * static_cast<std::size_t>(indexed.variables())),
      charges(cost.by_literal(indexed.variables())),
      wastes(uses.size()),
      prices(sums.size()) {
  if (budget.most >= 0 && budget.most < cost.total()) {
    Relaxation relaxation(sums, charges);
    const Prices found = relaxation.solve(relaxation.first_rounds());
    prices = found.of_sum;
    for (Literal literal = 0; literal < std::ssize(wastes); ++literal)
      wastes[literal] = found.net[literal] - found.cheaper(variable_of(literal));
    allowance = relaxation.units(budget.most) - found.bound;
    unit = relaxation.units(1) > 0 ? std::optional(relaxation.units(1)) : std::nullopt;
  }
  sums.insert(sums.end(), {Sum{cost.terms, budget.least}.simplified(), cost.within(budget.most)});
  prices.resize(sums.size());
  for (int i = 0; i < std::ssize(sums); ++i) {
    std::ranges::stable_sort(sums[i].terms, std::greater(), &Term::weight);
    for (const Term& term : sums[i].terms) uses[term.literal].push_back({i, term.weight});
  }
}

Propagator::Propagator(const Index& indexed)
    : index(indexed), is_true_(indexed.uses.size()), open_sites_(indexed.conditions.site_count()) {
  for (const Sum& sum : index.sums) {
    State& state = sums_.emplace_back(
        State{sum.total() - sum.need, sum.need, sum.need, sum.terms.empty() ? 0 : sum.terms[0].weight});
    for (const Term& term : sum.terms) state.demand -= value_of(term.literal) ? 0 : term.weight;
    unmet_ += sum.need > 0 ? 1 : 0;
  }
}

bool Propagator::start() {
  for (int i = 0; i < std::ssize(sums_); ++i) {
    tight_.push_back(i);
    has_failed_ = has_failed_ || sums_[i].slack < 0;
  }
  return propagate();
}

bool Propagator::assume(Literal literal) {
  if (!is_open(variable_of(literal))) return is_true(literal);
  set(literal);
  return propagate();
}

void Propagator::set(Literal literal) {
  is_true_[literal] = 1;
  trail_.push_back(literal);
  open_sites_ -= variable_of(literal) < index.conditions.site_count() ? 1 : 0;
  cost_ += index.charges[literal];
  waste_ += index.wastes[literal];
  const long is_on = value_of(literal) ? 1 : 0;
  for (const auto& [sum, weight] : index.uses[literal]) {
    State& state = sums_[sum];
    unmet_ -= state.lack > 0 && state.lack <= weight ? 1 : 0;
    state.lack -= weight;
    state.demand -= is_on * weight;
    waste_ += index.prices[sum] * std::clamp(-state.lack, 0L, weight);
  }
  for (const auto& [sum, weight] : index.uses[negation(literal)]) {
    State& state = sums_[sum];
    state.slack -= weight;
    state.demand += is_on * weight;
    has_failed_ = has_failed_ || state.slack < 0;
    if (state.slack < state.heaviest && state.lack > 0) tight_.push_back(sum);
  }
  work_ += 8 + index.uses[literal].size() + index.uses[negation(literal)].size();
}

void Propagator::undo(std::size_t mark) {
  has_failed_ = false;
  for (; trail_.size() > mark; trail_.pop_back()) {
    const Literal literal = trail_.back();
    is_true_[literal] = 0;
    open_sites_ += variable_of(literal) < index.conditions.site_count() ? 1 : 0;
    cost_ -= index.charges[literal];
    waste_ -= index.wastes[literal];
    const long is_on = value_of(literal) ? 1 : 0;
    for (const auto& [sum, weight] : index.uses[literal]) {
      State& state = sums_[sum];
      waste_ -= index.prices[sum] * std::clamp(-state.lack, 0L, weight);
      state.lack += weight;
      state.demand += is_on * weight;
      unmet_ += state.lack > 0 && state.lack <= weight ? 1 : 0;
    }
    for (const auto& [sum, weight] : index.uses[negation(literal)]) {
      sums_[sum].slack += weight;
      sums_[sum].demand -= is_on * weight;
    }
  }
}

// A term that outweighs its sum's slack must be true.
bool Propagator::propagate() {
  const auto is_lost = [&] { return has_failed_ || waste_ > index.allowance; };
  while (!tight_.empty() && !is_lost()) {
    const int sum = tight_.back();
    tight_.pop_back();
    for (const auto& [literal, weight] : index.sums[sum].terms) {
      if (weight <= sums_[sum].slack || sums_[sum].lack <= 0 || is_lost()) break;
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
  const std::optional<Linkage>& linkage = index.conditions.linkage;
  if (!linkage) return true;
  const auto holds = [&](Literal literal) { return literal < 0 ? literal == always : is_true(literal); };
  const auto first = std::ranges::find_if(linkage->present, holds);
  if (first == linkage->present.end()) return true;
  const std::vector<bool> reached =
      linkage->reached(static_cast<int>(first - linkage->present.begin()), [&](Literal open) {
        ++work_;
        return !holds(negation(open));
      });
  work_ += 40 + 2 * reached.size();
  for (std::size_t vertex = 0; vertex < reached.size(); ++vertex) {
    if (!reached[vertex] && holds(linkage->present[vertex])) return false;
  }
  return true;
}

Values Propagator::values() const {
  Values values(is_true_.size() / 2);
  for (int variable = 0; variable < std::ssize(values); ++variable)
    values[variable] = is_true(literal_of(variable));
  return values;
}

// Of the sums that need some open variable to be true, it takes the one with the least room for choice, and
// in that the literal which wastes least. If there is no such sum, it takes the first open site.
Literal Propagator::choice() const {
  const int sites = index.conditions.site_count();
  const int defining = 2 * static_cast<int>(index.conditions.definitions.size());
  int tightest = -1;
  for (int sum = 0; sum < index.budget_sum(); ++sum) {
    if (sums_[sum].demand <= 0 || (sum < defining && is_open(sites + sum / 2))) continue;
    if (tightest < 0 || sums_[sum].slack < sums_[tightest].slack) tightest = sum;
  }
  work_ += sums_.size() / 2;
  Literal best = never;
  for (int site = 0; tightest < 0 && best == never; ++site) best = is_open(site) ? literal_of(site) : never;
  if (tightest < 0) return best;
  for (const Term& term : index.sums[tightest].terms) {
    if (!value_of(term.literal) || !is_open(variable_of(term.literal))) continue;
    if (best == never || index.wastes[term.literal] < index.wastes[best]) best = term.literal;
  }
  return best;
}

}  // namespace truce::conditions
