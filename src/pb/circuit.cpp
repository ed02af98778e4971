#include "pb/circuit.hpp"

#include <algorithm>
#include <cassert>

namespace truce::pb {

std::size_t ConstraintHash::operator()(const Constraint& constraint) const {
  auto hash = static_cast<std::size_t>(constraint.degree);
  for (const Term& term : constraint.terms)
    hash = (hash + term.literal) * 0x9e3779b97f4a7c15 + (hash >> 32) + term.weight;
  return hash;
}

std::vector<Term> terms_of(const std::vector<Literal>& literals) {
  std::vector<Term> terms;
  terms.reserve(literals.size());
  for (const Literal literal : literals) terms.push_back({literal});
  return terms;
}

Literal Circuit::define(const Constraint& constraint) {
  length_ += constraint.terms.size();
  Constraint simple = constraint.simplified();
  if (simple.terms.empty()) return simple.degree == 0 ? always : never;
  if (simple.terms.size() == 1) return simple.terms[0].literal;
  assert(variable_of(simple.terms.back().literal) < sites_ + std::ssize(definitions_));
  const auto [entry, is_new] =
      known_.try_emplace(std::move(simple), literal_of(sites_ + static_cast<int>(definitions_.size())));
  if (is_new) definitions_.push_back(&entry->first);
  return entry->second;
}

Literal Circuit::any(const std::vector<Literal>& literals) {
  return literals.size() == 1 ? literals[0] : define({terms_of(literals), 1});
}

Literal Circuit::all(std::vector<Literal> literals) {
  std::erase(literals, always);
  return literals.size() == 1 ? literals[0] : define({terms_of(literals), std::ssize(literals)});
}

void Circuit::finish(PbFormula& formula, std::vector<Term>& others) && {
  const auto for_each_use = [&](const auto& visit) {
    for (Term& term : others) visit(term.literal);
    for (std::vector<Constraint>* constraints : {&formula.required, &formula.implied}) {
      for (Constraint& constraint : *constraints)
        std::ranges::for_each(constraint.terms, visit, &Term::literal);
    }
    if (!formula.connectivity) return;
    std::ranges::for_each(formula.connectivity->present, visit);
    for (auto& links : formula.connectivity->links) {
      for (Connectivity::Link& link : links) visit(link.open);
    }
  };
  std::vector<bool> is_used(definitions_.size());
  const auto use = [&](Literal literal) {
    if (variable_of(literal) >= sites_) is_used[variable_of(literal) - sites_] = true;
  };
  for_each_use(use);
  for (std::size_t i = definitions_.size(); i-- > 0;) {
    if (is_used[i]) std::ranges::for_each(definitions_[i]->terms, use, &Term::literal);
  }

  std::vector<int> variables(definitions_.size());
  const auto renumber = [&](Literal& literal) {
    if (variable_of(literal) >= sites_)
      literal = literal_of(variables[variable_of(literal) - sites_], value_of(literal));
  };
  for (std::size_t i = 0; i < definitions_.size(); ++i) {
    if (!is_used[i]) continue;
    variables[i] = formula.variables();
    std::ranges::for_each(formula.definitions.emplace_back(*definitions_[i]).terms, renumber, &Term::literal);
  }
  for_each_use(renumber);
}

}  // namespace truce::pb
