// These are the usual rules for set cover and for independent sets, stated for any constraints. Each rule's
// comment shows that some solution of least cost survives it.

#include "ilp/presolve.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"
#include "ilp/conflict_graph.hpp"

namespace truce::ilp {
namespace {

using pb::literal_of;
using pb::negation;
using pb::Term;
using pb::variable_of;

// A queue that holds each number at most once.
class Agenda {
 public:
  explicit Agenda(std::size_t size) : is_queued_(size, true), queue_(size) {
    std::iota(queue_.begin(), queue_.end(), 0);
  }

  [[nodiscard]] bool empty() const { return queue_.empty(); }
  void add(int number) {
    if (!is_queued_[number]) queue_.push_back(number);
    is_queued_[number] = true;
  }
  int take() {
    const int number = queue_.front();
    queue_.pop_front();
    is_queued_[number] = false;
    return number;
  }

 private:
  std::vector<bool> is_queued_;
  std::deque<int> queue_;
};

class Reducer {
 public:
  Reducer(std::vector<Constraint> rows, std::vector<long>& charges, std::vector<bool>& is_gone,
          Kernel& kernel)
      : rows_(std::move(rows)),
        charges_(charges),
        is_gone_(is_gone),
        kernel_(kernel),
        uses_(charges.size()),
        changed_rows_(rows_.size()),
        unforced_rows_(rows_.size()),
        changed_variables_(is_gone.size()) {
    for (int row = 0; row < std::ssize(rows_); ++row) {
      tick(4 * rows_[row].terms.size());
      for (const Term& term : rows_[row].terms) uses_[term.literal].push_back(row);
      most_work_ += work_per_term * rows_[row].terms.size();
    }
  }

  // Returns the constraints that are left.
  std::vector<Constraint> reduce(Reductions reductions) && {
    while (kernel_.is_possible && work_ < most_work_ && work_ < work_at_success_ + most_idle_work) {
      if (!unforced_rows_.empty())
        force(unforced_rows_.take());
      else if (reductions == Reductions::all && !changed_rows_.empty())
        drop_implied(changed_rows_.take());
      else if (reductions == Reductions::all && !changed_variables_.empty())
        try_to_eliminate(changed_variables_.take());
      else
        break;
    }
    std::erase_if(rows_, [](const Constraint& row) { return row.degree == 0; });
    return std::move(rows_);
  }

 private:
  static constexpr std::size_t work_per_term = 40;
  static constexpr std::size_t most_idle_work = 20'000'000;

  void spend(std::size_t steps) {
    work_ += steps;
    tick(steps);
  }

  [[nodiscard]] long weight_of(Literal literal, int row) const {
    const std::vector<Term>& terms = rows_[row].terms;
    const auto term = std::ranges::lower_bound(terms, literal, {}, &Term::literal);
    return term != terms.end() && term->literal == literal ? term->weight : 0;
  }

  // The lists of uses stay sorted.
  void replace(int row, Constraint changed) {
    const Constraint old = std::exchange(rows_[row], std::move(changed));
    spend(8 + 2 * old.terms.size());
    work_at_success_ = work_;
    auto kept = rows_[row].terms.cbegin();
    const auto add_uses_before = [&](Literal end) {
      for (; kept != rows_[row].terms.cend() && kept->literal < end; ++kept) {
        uses_[kept->literal].insert(std::ranges::lower_bound(uses_[kept->literal], row), row);
        changed_variables_.add(variable_of(kept->literal));
      }
    };
    for (const Term& term : old.terms) {
      add_uses_before(term.literal);
      changed_variables_.add(variable_of(term.literal));
      if (kept != rows_[row].terms.cend() && kept->literal == term.literal)
        ++kept;
      else if (!is_gone_[variable_of(term.literal)])
        uses_[term.literal].erase(std::ranges::lower_bound(uses_[term.literal], row));
    }
    add_uses_before(static_cast<Literal>(uses_.size()));
    if (rows_[row].degree == 0) return;
    changed_rows_.add(row);
    unforced_rows_.add(row);
  }

  // Eliminates a variable, by making one of its literals equal to another literal or a constant.
  void equate(Literal literal, Literal image) {
    const int variable = variable_of(literal);
    is_gone_[variable] = true;
    kernel_.eliminated.emplace_back(variable, pb::value_of(literal) ? image : negation(image));
    for (const auto& [from, to] :
         {std::pair(literal, image), std::pair(negation(literal), negation(image))}) {
      const long charge = std::exchange(charges_[from], 0);
      if (to != pb::never) (to == pb::always ? kernel_.fixed_cost : charges_[to]) += charge;
    }
    if (image >= 0) {
      const long least = std::min(charges_[image], charges_[negation(image)]);
      charges_[image] -= least;
      charges_[negation(image)] -= least;
      kernel_.fixed_cost += least;
      changed_variables_.add(variable_of(image));
    }
    for (const Literal from : {literal, negation(literal)}) {
      for (const int row : std::exchange(uses_[from], {})) {
        Constraint changed = rows_[row];
        std::ranges::find(changed.terms, from, &Term::literal)->literal =
            from == literal ? image : negation(image);
        replace(row, changed.simplified());
      }
    }
  }

  // A term that outweighs its row's slack must be true.
  void force(int row) {
    spend(1 + rows_[row].terms.size());
    const long slack = rows_[row].total() - rows_[row].degree;
    kernel_.is_possible = slack >= 0;
    const auto term =
        std::ranges::find_if(rows_[row].terms, [&](const Term& each) { return each.weight > slack; });
    if (slack >= 0 && term != rows_[row].terms.end()) equate(term->literal, pb::always);
  }

  // The true weight of `b` is at least that of `a`, less all that `a` has in excess of it.
  bool implies(int a, int b) {
    long spare = rows_[a].degree - rows_[b].degree;
    for (auto term = rows_[a].terms.begin(); spare >= 0 && term != rows_[a].terms.end(); ++term, spend(3))
      spare -= std::max(0L, term->weight - weight_of(term->literal, b));
    return spare >= 0;
  }

  // Compares a row with those that may have all its literals. A clause implies a longer one, and a clique is
  // implied by a larger one.
  void drop_implied(int row) {
    if (rows_[row].terms.empty()) return;
    const Term rarest =
        std::ranges::min(rows_[row].terms, {}, [&](const Term& term) { return uses_[term.literal].size(); });
    spend(rows_[row].terms.size() + uses_[rarest.literal].size());
    for (const int other : std::vector(uses_[rarest.literal])) {
      if (other == row || rows_[other].terms.size() < rows_[row].terms.size()) continue;
      if (implies(other, row)) return replace(row, {});
      if (implies(row, other)) replace(other, {});
    }
  }

  void try_to_eliminate(int variable) {
    for (const Literal literal : {literal_of(variable), literal_of(variable, false)}) {
      if (is_gone_[variable]) return;
      // A literal that helps no row and saves nothing may as well be false.
      if (uses_[literal].empty() && charges_[negation(literal)] == 0) return equate(literal, pb::never);
      if (uses_[literal].empty()) continue;
      if (!uses_[negation(literal)].empty() || charges_[negation(literal)] > 0 || !fold(literal))
        find_dominator(literal);
    }
  }

  // The literal only costs, and its negation helps no row. If its rows are clauses of two literals, it need
  // be true just when a partner is false. With one partner, that is its negation. With two that are no dearer
  // and whose negations help no row, a solution that has just one may take the other in the literal's place.
  // So the partners are equal too. This is the folding of a vertex of degree 2 (Chen, Kanj and Jia, 2001).
  bool fold(Literal literal) {
    if (uses_[literal].size() > 2) return false;
    std::vector<Literal> partners;
    for (const int row : uses_[literal]) {
      const std::vector<Term>& terms = rows_[row].terms;
      if (terms.size() != 2 || rows_[row].degree != 1) return false;
      partners.push_back(terms[terms[0].literal == literal ? 1 : 0].literal);
    }
    const auto may_replace_it = [&](Literal partner) {
      return uses_[negation(partner)].empty() && charges_[partner] <= charges_[literal];
    };
    if (partners.front() != partners.back()) {
      if (!std::ranges::all_of(partners, may_replace_it)) return false;
      std::ranges::sort(partners, std::greater(), [&](Literal partner) { return uses_[partner].size(); });
      equate(partners[1], partners[0]);
    }
    equate(literal, negation(partners[0]));
    return true;
  }

  // Whether each row of `weak` has `strong` with at least that weight.
  bool serves_for(Literal strong, Literal weak) {
    spend(1);
    return uses_[strong].size() >= uses_[weak].size() && std::ranges::all_of(uses_[weak], [&](int row) {
             spend(6);
             return weight_of(strong, row) >= weight_of(weak, row);
           });
  }

  // One literal dominates another if a solution that has only the weak one stays a solution, and gets no
  // dearer, when the two trade values. So the weak one may be taken to imply the strong one. If some row
  // needs one of them, the strong one is then true. If the strong one meets each row of the weak one by
  // itself, the weak one is of no use.
  void find_dominator(Literal weak) {
    const auto net_charge = [&](Literal literal) { return charges_[literal] - charges_[negation(literal)]; };
    const int shortest = std::ranges::min(uses_[weak], {}, [&](int row) { return rows_[row].terms.size(); });
    spend(uses_[weak].size() + rows_[shortest].terms.size());
    for (const Term& term : rows_[shortest].terms) {
      const Literal strong = term.literal;
      if (strong == weak || net_charge(strong) > net_charge(weak) || !serves_for(strong, weak) ||
          !serves_for(negation(weak), negation(strong)))
        continue;
      const auto needs_one = [&](int row) {
        spend(rows_[row].terms.size());
        return rows_[row].total() - weight_of(strong, row) - weight_of(weak, row) < rows_[row].degree;
      };
      const auto is_met = [&](int row) { return weight_of(strong, row) == rows_[row].degree; };
      if (std::ranges::any_of(uses_[weak], needs_one)) return equate(strong, pb::always);
      if (net_charge(weak) >= 0 && std::ranges::all_of(uses_[weak], is_met)) return equate(weak, pb::never);
    }
  }

  std::vector<Constraint> rows_;  // one that is dropped has no terms
  std::vector<long>& charges_;
  std::vector<bool>& is_gone_;
  Kernel& kernel_;
  std::vector<std::vector<int>> uses_;  // the rows of each literal
  Agenda changed_rows_;
  Agenda unforced_rows_;
  Agenda changed_variables_;
  std::size_t work_ = 0;
  std::size_t work_at_success_ = 0;
  std::size_t most_work_ = 1'000'000;
};

// Takes the eliminated sites out of the implied constraints.
void substitute(const Kernel& kernel, pb::PbFormula& formula) {
  std::vector<Literal> images(2 * formula.sites.size());
  std::iota(images.begin(), images.end(), 0);
  for (auto site = kernel.eliminated.rbegin(); site != kernel.eliminated.rend(); ++site) {
    const Literal image = images[literal_of(site->first)] =
        site->second < 0 ? site->second : images[site->second];
    images[literal_of(site->first, false)] = negation(image);
  }
  for (Constraint& constraint : formula.implied) {
    for (Term& term : constraint.terms) term.literal = images[term.literal];
    constraint = constraint.simplified();
  }
}

// Eliminations make new cliques, and those allow more eliminations.
void reduce(pb::Minimisation& problem, Reductions reductions, std::vector<bool>& is_gone, Kernel& kernel) {
  constexpr std::size_t worth_another_round = 50;  // if one in this many of the sites left were eliminated
  std::vector<long> charges = problem.objective.by_literal(problem.formula.variables());
  std::vector<Constraint>& rows = problem.formula.required;
  for (bool goes_on = true; goes_on && kernel.is_possible;) {
    const std::size_t before = kernel.eliminated.size();
    std::ranges::move(ConflictGraph(problem.formula.variables(), rows).clique_cover(),
                      std::back_inserter(rows));
    rows = Reducer(std::move(rows), charges, is_gone, kernel).reduce(reductions);
    goes_on =
        !rows.empty() && worth_another_round * (kernel.eliminated.size() - before) > is_gone.size() - before;
  }
  substitute(kernel, problem.formula);
  if (kernel.eliminated.empty()) return;
  std::vector<Term> terms;
  for (Literal literal = 0; literal < std::ssize(charges); ++literal)
    terms.push_back({literal, charges[literal]});
  problem.minimise(terms);
}

}  // namespace

void Kernel::restore(pb::Values& values) const {
  for (auto site = eliminated.rbegin(); site != eliminated.rend(); ++site)
    values[site->first] = pb::holds(site->second, values);
}

Kernel presolve(const pb::Minimisation& problem, Reductions reductions) {
  Kernel kernel;
  pb::Minimisation rest = problem;
  std::vector<bool> is_gone(problem.formula.sites.size());
  if (problem.formula.definitions.empty() && problem.formula.is_linear())
    reduce(rest, reductions, is_gone, kernel);
  if (std::ranges::count(rest.formula.required, Constraint{{}, 1}) > 0) kernel.is_possible = false;
  if (!kernel.is_possible) return kernel;

  std::vector<int> sites;
  for (int site = 0; site < std::ssize(is_gone); ++site) {
    if (!is_gone[site]) sites.push_back(site);
  }
  pb::Restrictor restrictor(rest);
  std::vector<std::vector<int>> components =
      rest.formula.is_linear() ? restrictor.components(sites) : std::vector(1, sites);
  if (components.size() == 1 && kernel.eliminated.empty()) {
    kernel.components.push_back({std::move(rest), pb::singletons(sites)});
    return kernel;
  }
  sort_by(components, &std::vector<int>::size);
  const pb::Values values(rest.formula.variables());
  for (const std::vector<int>& component : components)
    kernel.components.push_back(restrictor.restricted(pb::singletons(component), values));
  return kernel;
}

}  // namespace truce::ilp
