#include "pb/restriction.hpp"

#include <algorithm>
#include <cassert>
#include <unordered_set>

#include "base/ticks.hpp"
#include "pb/circuit.hpp"

namespace truce::pb {

void Restriction::apply(const Values& own, Values& whole) const {
  for (std::size_t i = 0; i < classes.size(); ++i) {
    for (const int site : classes[i]) whole[site] = own[i];
  }
}

Values Restriction::values_from(const Values& whole) const {
  Values own;
  for (const std::vector<int>& sites : classes) own.push_back(whole[sites[0]]);
  return problem.formula.completed(std::move(own));
}

std::vector<std::vector<int>> singletons(const std::vector<int>& sites) {
  std::vector<std::vector<int>> classes;
  classes.reserve(sites.size());
  for (const int site : sites) classes.push_back({site});
  return classes;
}

Restrictor::Restrictor(const Minimisation& whole)
    : whole_(whole),
      defined_(static_cast<int>(whole.formula.definitions.size())),
      stated_(defined_ + static_cast<int>(whole.formula.required.size())),
      charges_(whole.objective.by_literal(whole.formula.variables())),
      uses_(whole.formula.variables()),
      constraint_marks_(stated_ + whole.formula.implied.size()),
      images_(uses_.size()) {
  for (int number = 0; number < std::ssize(constraint_marks_); ++number) {
    tick(4 * constraint(number).terms.size());
    for (const Term& term : constraint(number).terms) uses_[variable_of(term.literal)].push_back(number);
  }
}

const Constraint& Restrictor::constraint(int number) const {
  const PbFormula& formula = whole_.formula;
  return number < defined_  ? formula.definitions[number]
         : number < stated_ ? formula.required[number - defined_]
                            : formula.implied[number - stated_];
}

// The constraints that depend on the variables, in order. The variables that they define join the list.
std::vector<int> Restrictor::constraints_on(std::vector<int>& variables) {
  std::vector<int> numbers;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    tick(1 + uses_[variables[i]].size());
    for (const int number : uses_[variables[i]]) {
      if (std::exchange(constraint_marks_[number], calls_) == calls_) continue;
      numbers.push_back(number);
      if (number < defined_) variables.push_back(whole_.formula.site_count() + number);
    }
  }
  std::ranges::sort(numbers);
  return numbers;
}

Restriction Restrictor::restricted(std::vector<std::vector<int>> classes, const Values& values) {
  const PbFormula& whole = whole_.formula;
  assert(!whole.confirms);
  ++calls_;
  Restriction result{{{{}, whole.groups, whole.columns, whole.orders}}, std::move(classes)};
  PbFormula& formula = result.problem.formula;
  std::vector<int> variables;
  for (const std::vector<int>& sites : result.classes) {
    Site joined{{}, whole.sites[sites[0]].group};
    for (const int site : sites) {
      images_[variables.emplace_back(site)] = {calls_, literal_of(formula.site_count())};
      std::ranges::copy(whole.sites[site].squares, std::back_inserter(joined.squares));
    }
    formula.sites.push_back(std::move(joined));
  }
  const auto image_of = [&](Literal literal) {
    if (literal < 0 || images_[variable_of(literal)].first != calls_)
      return holds(literal, values) ? always : never;
    const Literal image = images_[variable_of(literal)].second;
    return value_of(literal) ? image : negation(image);
  };

  Circuit circuit(formula.site_count());
  const bool has_ties = variables.size() > result.classes.size();
  std::unordered_set<Constraint, ConstraintHash> known;
  for (const int number : constraints_on(variables)) {
    Constraint image{{}, constraint(number).degree};
    tick(constraint(number).terms.size());
    for (const auto& [literal, weight] : constraint(number).terms) {
      const Literal mapped = image_of(literal);
      mapped >= 0 ? image.terms.push_back({mapped, weight})
                  : void(image.degree -= mapped == always ? weight : 0);
    }
    if (number < defined_) {
      images_[whole.site_count() + number] = {calls_, circuit.define(image)};
    } else if (image = image.simplified(); image.degree > 0 && (!has_ties || known.insert(image).second)) {
      (number < stated_ ? formula.required : formula.implied).push_back(std::move(image));
    }
  }
  if ((formula.connectivity = whole.connectivity)) {
    for (Literal& present : formula.connectivity->present) present = image_of(present);
    for (std::vector<Connectivity::Link>& links : formula.connectivity->links) {
      tick(4 + links.size());
      for (Connectivity::Link& link : links) link.open = image_of(link.open);
      std::erase_if(links, [](const Connectivity::Link& link) { return link.open == never; });
    }
  }
  std::vector<Term> charged;
  for (const int variable : variables) {
    for (const Literal literal : {literal_of(variable), literal_of(variable, false)}) {
      if (charges_[literal] > 0) charged.push_back({image_of(literal), charges_[literal]});
    }
  }
  std::move(circuit).finish(formula, charged);
  result.problem.minimise(charged);
  return result;
}

// A definition joins its variable to those of its terms.
std::vector<std::vector<int>> Restrictor::components(const std::vector<int>& sites) const {
  const int site_count = whole_.formula.site_count();
  std::vector<std::vector<int>> components;
  std::vector<bool> is_reached(uses_.size());
  std::vector<bool> is_followed(constraint_marks_.size());
  for (const int start : sites) {
    if (is_reached[start]) continue;
    std::vector<int>& reached = components.emplace_back();
    const auto reach = [&](int variable) {
      if (!is_reached[variable]) reached.push_back(variable);
      is_reached[variable] = true;
    };
    const auto follow = [&](int number) {
      if (is_followed[number]) return;
      is_followed[number] = true;
      tick(2 * constraint(number).terms.size());
      for (const Term& term : constraint(number).terms) reach(variable_of(term.literal));
      if (number < defined_) reach(site_count + number);
    };
    reach(start);
    for (std::size_t i = 0; i < reached.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      std::ranges::for_each(uses_[reached[i]], follow);
      if (reached[i] >= site_count) follow(reached[i] - site_count);
    }
    std::erase_if(reached, [&](int variable) { return variable >= site_count; });
    std::ranges::sort(reached);
  }
  return components;
}

}  // namespace truce::pb
