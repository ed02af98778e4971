#include "pb/formula.hpp"

#include <algorithm>
#include <numeric>

#include "base/ticks.hpp"

namespace truce::pb {

long Constraint::total() const {
  long total = 0;
  for (const Term& term : terms) total += term.weight;
  return total;
}

namespace {

long true_weight(const std::vector<Term>& terms, const Values& values) {
  tick(terms.size());
  long weight = 0;
  for (const Term& term : terms) weight += holds(term.literal, values) ? term.weight : 0;
  return weight;
}

}  // namespace

long Constraint::weight_in(const Values& values) const {
  return true_weight(terms, values);
}

Constraint Constraint::simplified() const {
  tick(4 * terms.size());
  std::vector<Term> sorted = terms;
  if (!std::ranges::is_sorted(sorted, {}, &Term::literal)) std::ranges::sort(sorted, {}, &Term::literal);
  Constraint result{{}, degree};
  result.terms.reserve(sorted.size());
  for (auto term = sorted.begin(); term != sorted.end();) {
    const int variable = variable_of(term->literal);
    long if_true = 0;
    long if_false = 0;
    for (; term != sorted.end() && variable_of(term->literal) == variable; ++term)
      (value_of(term->literal) ? if_true : if_false) += term->weight;
    const bool is_constant = variable == variable_of(always);
    result.degree -= is_constant ? if_true : std::min(if_true, if_false);
    if (!is_constant && if_true != if_false)
      result.terms.push_back({literal_of(variable, if_true > if_false), std::abs(if_true - if_false)});
  }
  if (result.degree <= 0) return {};
  if (result.total() < result.degree) return {{}, 1};
  for (Term& term : result.terms) term.weight = std::min(term.weight, result.degree);
  return result;
}

Constraint Constraint::opposite() const {
  Constraint result{terms, total() - degree + 1};
  for (Term& term : result.terms) term.literal = negation(term.literal);
  return result.simplified();
}

Constraint Constraint::when(Literal literal) const {
  Constraint result = simplified();
  result.terms.push_back({negation(literal), result.degree});
  return result.simplified();
}

bool PbFormula::has_only_sites(const std::vector<Term>& terms) const {
  return std::ranges::all_of(terms,
                             [&](const Term& term) { return variable_of(term.literal) < site_count(); });
}

std::vector<Constraint> PbFormula::all_constraints() const {
  std::vector<Constraint> constraints;
  for (int i = 0; i < std::ssize(definitions); ++i) {
    constraints.push_back(definitions[i].when(literal_of(site_count() + i)));
    constraints.push_back(definitions[i].opposite().when(literal_of(site_count() + i, false)));
  }
  constraints.insert(constraints.end(), required.begin(), required.end());
  return constraints;
}

double PbFormula::length() const {
  std::size_t terms = sites.size();
  for (const Constraint& constraint : definitions) terms += 2 * constraint.terms.size() + 2;
  for (const Constraint& constraint : required) terms += constraint.terms.size();
  return static_cast<double>(terms);
}

std::vector<Term> PbFormula::pieces_of(int group) const {
  std::vector<Term> terms;
  for (int site = 0; site < site_count(); ++site) {
    if (sites[site].group == group) terms.push_back({literal_of(site), sites[site].weight()});
  }
  return terms;
}

void PbFormula::require(const std::vector<Term>& terms, Interval amount) {
  const long most = std::min(amount.most, Constraint{terms}.total());
  for (Constraint constraint :
       {Constraint{terms, amount.least}.simplified(), Constraint{terms, most + 1}.opposite()}) {
    if (constraint.degree > 0) required.push_back(std::move(constraint));
  }
}

Values PbFormula::completed(Values values) const {
  values.resize(variables());
  for (std::size_t i = 0; i < definitions.size(); ++i)
    values[sites.size() + i] = definitions[i].is_met_by(values);
  return values;
}

bool PbFormula::is_solved_by(const Values& values) const {
  return std::ranges::all_of(required, [&](const Constraint& each) { return each.is_met_by(values); }) &&
         lazy_cuts(values).empty();
}

Placement PbFormula::placement(const Values& values) const {
  Placement placement(groups);
  for (int site = 0; site < site_count(); ++site) {
    if (!values[site]) continue;
    for (const int square : sites[site].squares)
      placement[sites[site].group].push_back(
          {static_cast<int>(square / columns), static_cast<int>(square % columns)});
  }
  for (auto& group : placement) std::ranges::sort(group);
  return placement;
}

// If two present vertices lie in different components, then one of them must go, or a link must open that
// leaves the first one's component.
std::vector<Constraint> PbFormula::lazy_cuts(const Values& values) const {
  const auto is_true = [&](Literal literal) { return holds(literal, values); };
  std::vector<std::pair<int, Constraint>> components;  // a vertex of each, and the links that leave it
  std::vector<bool> known(connectivity ? connectivity->present.size() : 0);
  for (int start = 0; start < std::ssize(known); ++start) {
    if (known[start] || !is_true(connectivity->present[start])) continue;
    tick(known.size());
    const std::vector<bool> inside = connectivity->reached(start, is_true);
    Constraint ways_out{{{negation(connectivity->present[start])}}, 1};
    for (int vertex = start; vertex < std::ssize(known); ++vertex) {
      if (!inside[vertex]) continue;
      known[vertex] = true;
      for (const Connectivity::Link& link : connectivity->links[vertex]) {
        if (!inside[link.to]) ways_out.terms.push_back({link.open});
      }
    }
    components.emplace_back(start, std::move(ways_out));
  }
  std::vector<Constraint> constraints;
  for (std::size_t i = 0; components.size() > 1 && i < components.size(); ++i)
    constraints.push_back(
        components[i].second.when(connectivity->present[components[(i + 1) % components.size()].first]));
  if (constraints.empty() && confirms && !confirms(placement(values)))
    constraints.push_back(excluding(values));
  return constraints;
}

Constraint PbFormula::excluding(const Values& values) const {
  Constraint constraint{{}, 1};
  for (int site = 0; site < site_count(); ++site)
    constraint.terms.push_back({literal_of(site, !values[site])});
  return constraint;
}

std::vector<long> LinearObjective::by_literal(int variables) const {
  std::vector<long> charges(2 * static_cast<std::size_t>(variables));
  for (const Term& term : terms) charges[term.literal] = term.weight;
  return charges;
}

long LinearObjective::cost_of(const Values& values) const {
  return true_weight(terms, values);
}

// The sum is a constant plus some multiple of each variable. The dearer value of each variable gets a charge.
long Minimisation::minimise(const std::vector<Term>& terms) {
  long constant = 0;
  long divisor = 0;
  std::vector<long> multiples(formula.variables());
  for (const auto& [literal, weight] : terms) {
    if (literal == always || (literal >= 0 && !value_of(literal))) constant += weight;
    if (literal >= 0) multiples[variable_of(literal)] += value_of(literal) ? weight : -weight;
  }
  objective.terms.clear();
  for (int variable = 0; variable < std::ssize(multiples); ++variable) {
    const long multiple = multiples[variable];
    if (multiple != 0) objective.terms.push_back({literal_of(variable, multiple > 0), std::abs(multiple)});
    constant += std::min(multiple, 0L);
    divisor = std::gcd(divisor, multiple);
  }
  std::tie(modulus, residue) = std::pair(std::max(divisor, 1L), 0);
  return constant;
}

}  // namespace truce::pb
