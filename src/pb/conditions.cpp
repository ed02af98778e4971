#include "pb/conditions.hpp"

#include <algorithm>

#include "base/ticks.hpp"

namespace truce::conditions {

long Sum::total() const {
  long total = 0;
  for (const Term& term : terms) total += term.weight;
  return total;
}

Sum Sum::simplified() const {
  tick(4 * terms.size());
  std::vector<Term> sorted = terms;
  std::ranges::sort(sorted, {}, &Term::literal);
  Sum result{{}, need};
  for (auto term = sorted.begin(); term != sorted.end();) {
    const int variable = variable_of(term->literal);
    long if_true = 0;
    long if_false = 0;
    for (; term != sorted.end() && variable_of(term->literal) == variable; ++term)
      (value_of(term->literal) ? if_true : if_false) += term->weight;
    const bool is_constant = variable == variable_of(always);
    result.need -= is_constant ? if_true : std::min(if_true, if_false);
    if (!is_constant && if_true != if_false)
      result.terms.push_back({literal_of(variable, if_true > if_false), std::abs(if_true - if_false)});
  }
  if (result.need <= 0) return {};
  if (result.total() < result.need) return {{}, 1};
  for (Term& term : result.terms) term.weight = std::min(term.weight, result.need);
  return result;
}

Sum Sum::opposite() const {
  Sum result{terms, total() - need + 1};
  for (Term& term : result.terms) term.literal = negation(term.literal);
  return result.simplified();
}

Sum Sum::when(Literal literal) const {
  Sum result = simplified();
  result.terms.push_back({negation(literal), result.need});
  return result.simplified();
}

std::vector<Sum> Conditions::all_sums() const {
  std::vector<Sum> sums;
  for (int i = 0; i < std::ssize(definitions); ++i) {
    sums.push_back(definitions[i].when(literal_of(site_count() + i)));
    sums.push_back(definitions[i].opposite().when(literal_of(site_count() + i, false)));
  }
  sums.insert(sums.end(), required.begin(), required.end());
  return sums;
}

double Conditions::length() const {
  std::size_t terms = sites.size();
  for (const Sum& sum : definitions) terms += 2 * sum.terms.size() + 2;
  for (const Sum& sum : required) terms += sum.terms.size();
  return static_cast<double>(terms);
}

std::vector<Term> Conditions::pieces_of(int group) const {
  std::vector<Term> terms;
  for (int site = 0; site < site_count(); ++site) {
    if (sites[site].group == group) terms.push_back({literal_of(site), sites[site].weight()});
  }
  return terms;
}

void Conditions::require(const std::vector<Term>& terms, Amount amount) {
  const long most = std::min(amount.most, Sum{terms}.total());
  for (Sum sum : {Sum{terms, amount.least}.simplified(), Sum{terms, most + 1}.opposite()}) {
    if (sum.need > 0) required.push_back(std::move(sum));
  }
}

Placement Conditions::placement(const Values& values) const {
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
std::vector<Sum> Conditions::objections(const Values& values) const {
  const auto holds = [&](Literal literal) {
    return literal < 0 ? literal == always : values[variable_of(literal)] == value_of(literal);
  };
  std::vector<std::pair<int, Sum>> components;  // a vertex of each, and the links that leave it
  std::vector<bool> known(linkage ? linkage->present.size() : 0);
  for (int start = 0; start < std::ssize(known); ++start) {
    if (known[start] || !holds(linkage->present[start])) continue;
    tick(known.size());
    const std::vector<bool> inside = linkage->reached(start, holds);
    Sum ways_out{{{negation(linkage->present[start])}}, 1};
    for (int vertex = start; vertex < std::ssize(known); ++vertex) {
      if (!inside[vertex]) continue;
      known[vertex] = true;
      for (const Linkage::Link& link : linkage->links[vertex]) {
        if (!inside[link.to]) ways_out.terms.push_back({link.open});
      }
    }
    components.emplace_back(start, std::move(ways_out));
  }
  std::vector<Sum> sums;
  for (std::size_t i = 0; components.size() > 1 && i < components.size(); ++i)
    sums.push_back(
        components[i].second.when(linkage->present[components[(i + 1) % components.size()].first]));
  if (sums.empty() && confirms && !confirms(placement(values))) sums.push_back(excluding(values));
  return sums;
}

Sum Conditions::excluding(const Values& values) const {
  Sum sum{{}, 1};
  for (int site = 0; site < site_count(); ++site) sum.terms.push_back({literal_of(site, !values[site])});
  return sum;
}

std::vector<long> Charges::by_literal(int variables) const {
  std::vector<long> charges(2 * static_cast<std::size_t>(variables));
  for (const Term& term : terms) charges[term.literal] = term.weight;
  return charges;
}

}  // namespace truce::conditions
