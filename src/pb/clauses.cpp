// A term whose weight reaches the degree is a guard: if it is true, the constraint holds. The other terms are
// counted by a totalizer if their weights are equal, and otherwise through a binary decision diagram (Een and
// Sorensson, 2006).

#include "pb/clauses.hpp"

#include <algorithm>
#include <map>

namespace truce::pb {
namespace {

int sat_literal(Literal literal) {
  return value_of(literal) ? variable_of(literal) + 1 : -variable_of(literal) - 1;
}

sat::Literals sat_literals(const std::vector<Term>& terms) {
  sat::Literals literals;
  for (const Term& term : terms) literals.push_back(sat_literal(term.literal));
  return literals;
}

struct Guarded {
  sat::Literals guards;
  Constraint rest;

  explicit Guarded(const Constraint& constraint) : rest{{}, constraint.degree} {
    for (const Term& term : constraint.terms)
      term.weight >= constraint.degree ? guards.push_back(sat_literal(term.literal))
                                       : rest.terms.push_back(term);
  }

  [[nodiscard]] bool has_equal_weights() const {
    return std::ranges::count(rest.terms, rest.terms[0].weight, &Term::weight) == std::ssize(rest.terms);
  }
};

// Each variable of a level implies that the true terms from there on weigh at least some remaining degree.
int by_diagram(const Constraint& constraint, sat::Cnf& cnf) {
  const int root = cnf.fresh();
  std::map<long, int> level{{constraint.degree, root}};
  long left = constraint.total();
  for (const auto& [literal, weight] : constraint.terms) {
    left -= weight;
    std::map<long, int> next;
    const auto imply = [&](sat::Literals clause, long degree) {
      if (degree <= 0) return;
      if (degree <= left && !next.contains(degree)) next[degree] = cnf.fresh();
      if (degree <= left) clause.push_back(next[degree]);
      cnf.add(clause);
    };
    for (const auto& [degree, variable] : level) {
      imply({-variable}, degree - weight);
      imply({-variable, sat_literal(literal)}, degree);
    }
    level = std::move(next);
  }
  return root;
}

void encode(const Constraint& constraint, sat::Cnf& cnf) {
  const Guarded parts(constraint);
  const Constraint& rest = parts.rest;
  const auto add_guarded = [&](int literal) {
    sat::Literals clause = parts.guards;
    clause.push_back(literal);
    cnf.add(clause);
  };
  if (constraint.degree <= 0) return;
  if (rest.total() < rest.degree) return cnf.add(parts.guards);
  if (!parts.has_equal_weights()) return add_guarded(by_diagram(rest, cnf));
  sat::Literals literals = sat_literals(rest.terms);
  const std::size_t needed = (rest.degree - 1) / rest.terms[0].weight + 1;
  const std::size_t spare = literals.size() - needed;
  if (spare == 0) return void(std::ranges::for_each(literals, add_guarded));
  if (needed <= spare) return add_guarded(cnf.count(literals, needed)[needed - 1]);
  for (int& literal : literals) literal = -literal;
  spare == 1 && parts.guards.empty() ? cnf.at_most_one(literals)
                                     : add_guarded(-cnf.count(literals, spare + 1)[spare]);
}

// Whether they say that exactly a few literals are true, and more than one. They can then share a totalizer.
bool is_an_equation(const Constraint& least, const Constraint& most) {
  const auto are_opposite = [](const Term& a, const Term& b) {
    return a.weight == 1 && b == Term{negation(a.literal)};
  };
  return least.degree > 1 && least.degree <= most.degree &&
         least.degree + most.degree == std::ssize(least.terms) &&
         std::ranges::equal(least.terms, most.terms, are_opposite);
}

// Stored parts are named by their clauses, so work that has parts shares no totalizer.
sat::Cnf cnf_of(const PbFormula& formula, bool one_per_class, bool has_parts) {
  sat::Cnf cnf;
  const sat::Literals sites = cnf.fresh(formula.sites.size());
  cnf.fresh(formula.definitions.size());
  const std::vector<Constraint> constraints = formula.all_constraints();
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    if (!has_parts && i + 1 < constraints.size() && is_an_equation(constraints[i], constraints[i + 1])) {
      cnf.exactly(sat_literals(constraints[i].terms), constraints[i].degree);
      ++i;
    } else {
      encode(constraints[i], cnf);
    }
  }
  for (std::size_t g = 0; one_per_class && g < formula.symmetries.size(); ++g) {
    sat::Literals images;
    for (const int image : formula.symmetries[g]) images.push_back(sites[image]);
    cnf.lexicographic(sites, images);
  }
  return cnf;
}

Values values_in(const sat::Model& model, const PbFormula& formula) {
  return {model.begin() + 1, model.begin() + 1 + formula.variables()};
}

}  // namespace

bool suits_sat(const PbFormula& formula) {
  constexpr double most_clauses = 2e7;
  double clauses = formula.length();
  for (const std::vector<Constraint>* constraints : {&formula.definitions, &formula.required}) {
    for (const Constraint& constraint : *constraints) {
      const Constraint rest = Guarded(constraint).rest;
      clauses += 4 * static_cast<double>(rest.terms.size()) *
                 static_cast<double>(std::clamp(rest.total() - rest.degree, 0L, rest.degree));
    }
  }
  return clauses <= most_clauses;
}

std::optional<Values> find_by_sat(const PbFormula& formula, Run& run) {
  const bool one_per_class = !run.is_second();
  if (!formula.is_linear()) return SatSolutions(formula, run, one_per_class).next();
  sat::Literals splitters;
  for (int site = formula.site_count() / 2; site < formula.site_count(); ++site)
    splitters.push_back(site + 1);
  const std::optional<sat::Model> model = sat::solve(cnf_of(formula, one_per_class, true), splitters, run);
  return model ? std::optional(values_in(*model, formula)) : std::nullopt;
}

SatSolutions::SatSolutions(const PbFormula& formula, const Run& run, bool one_per_class)
    : formula_(formula), models_(cnf_of(formula, one_per_class, false), run) {}

std::optional<Values> SatSolutions::next() {
  while (const std::optional<sat::Model> model = models_.next(-1)) {
    const Values values = values_in(*model, formula_);
    const std::vector<Constraint> lazy_cuts = formula_.lazy_cuts(values);
    for (const Constraint& clause : lazy_cuts.empty() ? std::vector{formula_.excluding(values)} : lazy_cuts)
      models_.add(sat_literals(clause.terms));
    if (lazy_cuts.empty()) return values;
  }
  return std::nullopt;
}

}  // namespace truce::pb
