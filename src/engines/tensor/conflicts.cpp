#include "engines/tensor/conflicts.hpp"

#include <algorithm>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"

namespace truce::tree {
namespace {

using pb::literal_of;
using pb::negation;
using pb::Term;

// By inclusion and exclusion, a clause is 1 - [all its literals are false]. A new variable picks the term.
void add_clause(const std::vector<Term>& terms, Conflicts& conflicts) {
  const int second_term = conflicts.variables++;
  for (const Term& term : terms) conflicts.pairs.emplace_back(literal_of(second_term), term.literal);
}

// Writes a constraint as conflicts between pairs, or returns false. The constraint holds unless its false
// literals weigh more than its slack. Take the heaviest false literal. The others are lighter ones that are
// not in conflict with it, so it is enough that all of those together are within the slack.
bool add_pairs(std::vector<Term> terms, long slack, Conflicts& conflicts) {
  sort_down_by(terms, &Term::weight);
  for (auto term = terms.begin(); term != terms.end(); ++term) {
    tick(terms.size());
    if (term->weight > slack) {
      conflicts.pairs.emplace_back(negation(term->literal), negation(term->literal));
      continue;
    }
    long lost = term->weight;
    for (auto other = term + 1; other != terms.end(); ++other) {
      const bool conflict = term->weight + other->weight > slack;
      if (conflict) conflicts.pairs.emplace_back(negation(term->literal), negation(other->literal));
      lost += conflict ? 0 : other->weight;
    }
    if (lost > slack) return false;
  }
  return true;
}

}  // namespace

Conflicts conflicts_of(const SiteGraph& graph) {
  Conflicts conflicts{{}, graph.size(), graph.size()};
  for (int site = 0; site < graph.size(); ++site) {
    conflicts.pieces.push_back(graph.sites[site].weight());
    for (const int other : graph.neighbours[site]) {
      if (other < site) conflicts.pairs.emplace_back(literal_of(other), literal_of(site));
    }
  }
  return conflicts;
}

std::optional<Conflicts> conflicts_of(const pb::PbFormula& formula) {
  constexpr std::size_t most_terms = 1000;
  if (!formula.is_linear()) return std::nullopt;
  Conflicts conflicts{{}, formula.variables(), formula.variables()};
  for (const Site& site : formula.sites) conflicts.pieces.push_back(site.weight());
  for (const pb::Constraint& constraint : formula.all_constraints()) {
    const auto is_enough = [&](const Term& term) { return term.weight >= constraint.degree; };
    if (constraint.degree <= 0) continue;
    if (constraint.total() < constraint.degree) {
      add_clause({}, conflicts);
    } else if (constraint.terms.size() > 2 && std::ranges::all_of(constraint.terms, is_enough)) {
      add_clause(constraint.terms, conflicts);
    } else if (constraint.terms.size() > most_terms ||
               !add_pairs(constraint.terms, constraint.total() - constraint.degree, conflicts)) {
      return std::nullopt;
    }
  }
  return conflicts;
}

}  // namespace truce::tree
