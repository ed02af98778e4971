// Small random minimisations, and tests that hold the methods of ilp/ to brute force on them. The tests with
// planted faults use these too.
#pragma once

#include <bit>
#include <numeric>
#include <optional>

#include "base/random.hpp"
#include "ilp/branch_and_cut.hpp"
#include "ilp/flows.hpp"
#include "ilp/presolve.hpp"
#include "pb/circuit.hpp"

namespace truce::test {

/// A cover, a packing, a matching or a mixture. It may be cyclically symmetric, and its charges may be huge.
inline pb::Minimisation random_minimisation(std::uint64_t seed) {
  enum Kind { cover, packing, matching, mixture, circuit };
  Random random(seed);
  const auto kind = static_cast<Kind>(random.pick(5));
  const int sites = 4 + random.pick(8);
  const int turns = kind != matching && random.pick(3) == 0 ? sites : 1;
  pb::Minimisation problem{{std::vector<Site>(sites, {{0}}), 1, 1}};
  pb::PbFormula& formula = problem.formula;
  pb::Circuit gates(sites);
  for (int rows = kind == matching ? 0 : 1 + random.pick(turns > 1 ? 3 : 2 * sites); rows > 0; --rows) {
    pb::Constraint row;
    for (int terms = 2 + random.pick(3) * random.pick(2); terms > 0; --terms)
      row.terms.push_back(
          {pb::literal_of(random.pick(sites), kind == cover || (kind != packing && random.pick(3) > 0)),
           kind >= mixture ? 1 + random.pick(3) : 1});
    row.degree = kind == cover ? 1 : kind == packing ? row.total() - 1 : 1 + random.pick(row.total() / 2);
    const bool has_gate = kind == circuit && random.pick(2) == 0;
    for (int turn = 0; turn < turns; ++turn) {
      for (pb::Term& term : row.terms) term.literal = (term.literal + 2) % (2 * sites);
      formula.require(
          has_gate ? std::vector<pb::Term>{{gates.define(row)}, {(row.terms[0].literal + 3) % (2 * sites)}}
                   : row.terms,
          {has_gate ? 1 : row.degree, Interval::unlimited});
    }
  }
  for (int side = 0; kind == matching && side < 2; ++side) {
    std::vector<std::vector<pb::Term>> lines(4);
    for (int site = 0; site < sites; ++site) lines[random.pick(4)].push_back({pb::literal_of(site)});
    for (const std::vector<pb::Term>& line : lines) formula.require(line, {0, 1});
  }
  if (const int least = random.pick(4); random.pick(kind == matching ? 2 : 6) == 0)
    formula.require(formula.pieces_of(0), {least, least + random.pick(2)});
  std::vector<pb::Term> cost = formula.pieces_of(0);
  const long unit = random.pick(4) == 0 ? 1L << (30 + random.pick(24)) : 1;
  const bool is_uniform = turns > 1 || random.pick(2) == 0;
  for (pb::Term& term : cost) {
    term.weight = (kind == cover ? 1 : -1) *
                  (is_uniform ? unit : unit * (random.pick(7) - (kind >= matching ? 2 : 0)) + random.pick(2));
  }
  std::move(gates).finish(formula, cost);
  problem.minimise(cost);
  return problem;
}

inline std::vector<pb::Values> solutions_of(const pb::PbFormula& formula) {
  std::vector<pb::Values> solutions;
  for (unsigned bits = 0; bits < 1U << formula.site_count(); ++bits) {
    pb::Values values;
    for (int site = 0; site < formula.site_count(); ++site) values.push_back((bits >> site & 1) != 0);
    if (values = formula.completed(values); formula.is_solved_by(values)) solutions.push_back(values);
  }
  return solutions;
}

inline std::optional<pb::Values> cheapest_by_brute_force(const pb::Minimisation& problem) {
  const std::vector<pb::Values> solutions = solutions_of(problem.formula);
  if (solutions.empty()) return std::nullopt;
  return std::ranges::min(solutions, {},
                          [&](const pb::Values& values) { return problem.objective.cost_of(values); });
}

/// Whether it is a cheapest solution, or is rightly missing.
inline bool is_cheapest(const std::optional<pb::Values>& found, const pb::Minimisation& problem) {
  const std::optional<pb::Values> best = cheapest_by_brute_force(problem);
  if (!found || !best) return !found && !best;
  return problem.formula.is_solved_by(*found) &&
         problem.objective.cost_of(*found) == problem.objective.cost_of(*best);
}

inline bool presolve_is_right(const pb::Minimisation& problem) {
  const ilp::Kernel kernel = ilp::presolve(problem, ilp::Reductions::all);
  if (!kernel.is_possible) return is_cheapest(std::nullopt, problem);
  pb::Values values(problem.formula.sites.size());
  long cost = kernel.fixed_cost;
  for (const pb::Restriction& component : kernel.components) {
    const std::optional<pb::Values> best = cheapest_by_brute_force(component.problem);
    if (!best) return is_cheapest(std::nullopt, problem);
    component.apply(*best, values);
    cost += component.problem.objective.cost_of(*best);
  }
  kernel.restore(values);
  values = problem.formula.completed(values);
  return is_cheapest(values, problem) && cost == problem.objective.cost_of(values);
}

inline bool flow_is_right(const pb::Minimisation& problem) {
  const std::optional<ilp::FlowSolution> flow = ilp::solve_as_flow(problem);
  return !flow || is_cheapest(flow->cheapest, problem);
}

/// The search is given just the budget that it needs, so that any bound that is too high loses the optimum.
inline bool branch_and_cut_is_right(const pb::Minimisation& problem) {
  const Context context{.threads = 1};
  const Run run(context);
  ilp::BranchAndCut tree(problem, true);
  if (const std::optional<pb::Values> best = cheapest_by_brute_force(problem))
    tree.set_budget(problem.objective.cost_of(*best));
  return is_cheapest(tree.search(problem.objective.total(), run), problem);
}

}  // namespace truce::test
