#include "optimise/kernel_search.hpp"

#include <algorithm>
#include <numeric>

#include "ilp/flows.hpp"
#include "run/parts.hpp"

namespace truce {
namespace {

using pb::Values;

constexpr const char* by_branch_and_cut = "branch-and-cut";
// The simplex method is slower than a first-order one on a large problem, and of no use on a huge one.
bool is_large(const pb::PbFormula& formula) {
  return formula.variables() > 1500 && formula.implied.empty();
}
bool is_huge(const pb::PbFormula& formula) {
  return formula.variables() > 50'000 || formula.length() > 1e6;
}

// If the problem is to cover conflicts at a charge of 1 each, the variables that are not charged form an
// independent set of this graph.
std::optional<Graph> conflicts_in(const pb::Minimisation& problem) {
  constexpr double most_edges = 1e7;
  const pb::PbFormula& formula = problem.formula;
  if (!formula.is_linear() || !formula.definitions.empty() ||
      problem.objective.total() != formula.variables() ||
      std::ssize(problem.objective.terms) != formula.variables())
    return std::nullopt;
  const std::vector<long> charges = problem.objective.by_literal(formula.variables());
  Graph graph(formula.variables());
  double edges = 0;
  for (const pb::Constraint& constraint : formula.required) {
    edges += std::pow(constraint.terms.size(), 2);
    if (!constraint.spares_one() || edges > most_edges) return std::nullopt;
    for (const pb::Term& term : constraint.terms) {
      if (charges[term.literal] == 0) return std::nullopt;
      tick(4 * constraint.terms.size());
      for (const pb::Term& other : constraint.terms) {
        if (other != term) graph[pb::variable_of(term.literal)].push_back(pb::variable_of(other.literal));
      }
    }
  }
  for (std::vector<int>& neighbours : graph) {
    std::ranges::sort(neighbours);
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  }
  return graph;
}

// Local search is far quicker with no defined variables, and has no use for those that only the implied
// constraints have.
std::optional<pb::Minimisation> without_definitions(const pb::Minimisation& problem) {
  const pb::PbFormula& formula = problem.formula;
  const auto is_of_sites = [&](const pb::Constraint& constraint) {
    return formula.has_only_sites(constraint.terms);
  };
  if (formula.definitions.empty() || !formula.is_linear() ||
      !formula.has_only_sites(problem.objective.terms) || !std::ranges::all_of(formula.required, is_of_sites))
    return std::nullopt;
  pb::Minimisation simpler = problem;
  simpler.formula.definitions.clear();
  simpler.formula.implied.clear();
  return simpler;
}

// The same graph, numbered from its other end.
void reverse(Graph& graph) {
  std::ranges::reverse(graph);
  for (std::vector<int>& neighbours : graph) {
    for (int& vertex : neighbours) vertex = static_cast<int>(graph.size()) - 1 - vertex;
    std::ranges::reverse(neighbours);
  }
}

}  // namespace

KernelSearch::KernelSearch(const pb::Minimisation& problem, Options options)
    : problem_(problem),
      options_(std::move(options)),
      kernel_(ilp::presolve(problem, options_.reductions)),
      values_(problem.formula.sites.size()),
      least_cost_(kernel_.is_possible ? kernel_.fixed_cost : problem.objective.total() + 1),
      known_cost_(problem.objective.total() + 1) {
  for (const pb::Restriction& part : kernel_.components) {
    open_.push_back({part});
    open_length_ += part.problem.formula.length();
  }
  if (open_.empty() || (least_cost_ > 0 && options_.reductions == ilp::Reductions::all))
    least_source_ = "reductions";
}

// A component's bound may pass all its charges, which shows that the whole has no solution.
void KernelSearch::raise(Component& component, long least, const char* source) {
  least = component.part.problem.rounded_up(least);
  if (least <= component.least) return;
  const long beyond_all = problem_.objective.total() + 1;
  least_cost_ = least > component.part.problem.objective.total()
                    ? beyond_all
                    : std::min(beyond_all, least_cost_ + least - component.least);
  component.least = least;
  least_source_ = source;
}

void KernelSearch::keep(Component& component, const Values& solution, const char* source) {
  const ScopedLimits none(nullptr);
  const long cost = component.part.problem.objective.cost_of(solution);
  if (cost >= component.cost) return;
  std::tie(component.best, component.cost, best_source_) = std::tie(solution, cost, source);
  component.part.apply(solution, values_);
  if (component.local_search) component.local_search->offer(solution);
}

void KernelSearch::drop_solved() {
  open_.remove_if([&](const Component& component) {
    const bool is_solved = component.best && component.least >= component.cost;
    open_length_ -= is_solved ? component.part.problem.formula.length() : 0;
    return is_solved;
  });
}

// The most that a better solution of the component may cost, if the whole is to be within its budget.
long KernelSearch::budget_of(const Component& component, long whole_budget) const {
  return std::min(component.cost - 1, whole_budget - least_cost_ + component.least);
}

double KernelSearch::share_of(const Component& component) const {
  return (component.part.problem.formula.length() + 1) / (open_length_ + 1);
}

std::optional<Values> KernelSearch::best_within(long budget) const {
  const ScopedLimits none(nullptr);
  if (!kernel_.is_possible) return std::nullopt;
  long cost = least_cost_;
  for (const Component& component : open_) {
    if (!component.best) return std::nullopt;
    cost += component.cost - component.least;
  }
  if (cost > budget) return std::nullopt;
  Values values = values_;
  kernel_.restore(values);
  return problem_.formula.completed(std::move(values));
}

std::optional<Values> KernelSearch::take_best() {
  const ScopedLimits none(nullptr);
  std::optional<Values> best = best_within(known_cost_ - 1);
  if (best) known_cost_ = problem_.objective.cost_of(*best);
  return best;
}

// A reduction may have ruled this solution out, so each component tests its part of it.
void KernelSearch::offer(const Values& solution) {
  const ScopedLimits none(nullptr);
  const long cost = problem_.objective.cost_of(solution);
  if (cost >= known_cost_) return;
  known_cost_ = cost;
  for (Component& component : open_) {
    const Values own = component.part.values_from(solution);
    if (component.part.problem.formula.is_solved_by(own)) keep(component, own, "reductions");
  }
}

void KernelSearch::settle_easy(const Run& run) {
  constexpr int most_sites = 60;
  constexpr double longest = 2e-3;
  for (Component& component : open_) {
    if (const std::optional<ilp::FlowSolution> flow = ilp::solve_as_flow(component.part.problem)) {
      if (flow->cheapest) keep(component, *flow->cheapest, "flow");
      raise(component, component.cost, "flow");
    } else if (component.part.problem.formula.variables() <= most_sites && &component != &open_.back()) {
      finishes_within(longest, run, [&] {
        while (grow_tree(component, component.cost, run)) {
        }
      });
      component.tree.reset();
    }
  }
  drop_solved();
}

void KernelSearch::bound_by_cliques() {
  for (Component& component : open_) {
    if (const std::optional<Graph>& graph = graph_of(component))
      raise(component, std::ssize(*graph) - std::ssize(clique_partition(*graph)), "cliques");
  }
  drop_solved();
}

bool KernelSearch::has_wide_gap(const Component& component) {
  constexpr double widest_gap = 15;  // in typical charges
  return static_cast<double>(component.cost - component.least) >
         widest_gap * component.part.problem.objective.typical_charge();
}

// No tree can close a wide gap that is spread over many fractional variables. Unequal charges break ties, and
// then the simplex method leaves far fewer fractions than the prices do.
bool KernelSearch::is_beyond_a_tree(const Component& component) {
  const pb::Minimisation& own = component.part.problem;
  const double most_fractionality = own.objective.typical_charge() > 2 ? 2000 : 100;
  return component.fractionality &&
         (is_huge(own.formula) || (*component.fractionality > most_fractionality && has_wide_gap(component)));
}

void KernelSearch::price(Component& component) {
  const pb::Minimisation& own = component.part.problem;
  component.fractionality = countless;
  std::vector<pb::Constraint> constraints = own.formula.all_constraints();
  std::ranges::copy(own.formula.implied, std::back_inserter(constraints));
  pb::Relaxation relaxation(constraints, own.objective.by_literal(own.formula.variables()));
  // A short first stage gives a bound even if the run stops soon.
  for (const int rounds : {1, relaxation.first_rounds()}) {
    if (component.least < component.cost)
      raise(component, relaxation.cost_from(relaxation.solve(rounds).bound), "prices");
  }
  component.fractionality = relaxation.fractionality();
}

void KernelSearch::bound_by_prices() {
  for (Component& component : open_) price(component);
  drop_solved();
}

void KernelSearch::search_locally(double seconds, const Run& run) {
  for (Component& component : open_) {
    const pb::Minimisation& own = component.part.problem;
    if (!component.local_search) {
      component.simpler = without_definitions(own);
      component.local_search.emplace(
          component.simpler ? *component.simpler : own,
          [&own, this] { return options_.guesser(own.formula); }, Random(options_.seed));
      if (component.best) component.local_search->offer(*component.best);
    }
    component.local_search->improve(component.least, ticks_in(seconds * share_of(component)), run);
    if (component.local_search->best()) keep(component, *component.local_search->best(), "repair");
  }
  drop_solved();
}

// Searches until the component has a better solution, or its bound is above `enough`. The tree's own budget
// rests only on known solutions, so that it never has to rise.
std::optional<Values> KernelSearch::grow_tree(Component& component, long enough, const Run& run) {
  if (!component.tree) component.tree.emplace(component.part.problem, !options_.is_rearranged);
  ilp::Forest& tree = *component.tree;
  tree.set_budget(budget_of(component, known_cost_ - 1));
  std::optional<Values> found;
  try {
    if (component.least <= enough) found = tree.search(enough, run);
  } catch (const Halt&) {
    raise(component, tree.least_cost(), by_branch_and_cut);
    throw;
  }
  if (found) keep(component, *found, by_branch_and_cut);
  raise(component, std::min(component.cost, tree.least_cost()), by_branch_and_cut);
  return found;
}

bool KernelSearch::relax(double seconds, const Run& run) {
  constexpr double first_try = 0.1;  // seconds
  for (Component& component : open_) {
    const pb::PbFormula& formula = component.part.problem.formula;
    const bool is_stuck = component.tree && component.tree->seconds_spent() > first_try &&
                          formula.implied.empty() && has_wide_gap(component);
    if (!component.fractionality && (is_large(formula) || is_huge(formula) || is_stuck)) {
      price(component);
    } else if (!is_beyond_a_tree(component)) {
      finishes_within(seconds * share_of(component), run, [&] {
        while (grow_tree(component, budget_of(component, known_cost_ - 1), run)) {
        }
      });
    }
  }
  drop_solved();
  return !std::ranges::all_of(open_, is_beyond_a_tree);
}

Cost KernelSearch::cost_of_branch_and_cut(long budget) const {
  Cost cost{.is_guess = true};
  for (const Component& component : open_) {
    const double length = component.part.problem.formula.length();
    if (is_beyond_a_tree(component) || is_huge(component.part.problem.formula)) return Cost::unreachable();
    cost += {component.tree ? component.tree->seconds_left(budget_of(component, budget))
                            : seconds_per::prices_found * length *
                                  std::exp2(std::min(10, component.part.problem.formula.site_count() / 30)),
             200 * length};
  }
  return cost;
}

// Each component in turn is improved until it is optimal or the whole is decided. Under `--part`, this
// process does its share of every component before it throws Deferred, and returns as soon as it has a
// solution.
std::optional<Values> KernelSearch::decide(long budget, const Improver& improve, const char* method,
                                           const Run& run) {
  drop_solved();
  std::optional<Values> found = best_within(budget);
  auto component = open_.begin();
  try {
    for_each_job(open_.size(), [&](std::size_t) {
      for (Component& own = *component++; !(found && (run.is_divided() || open_.size() == 1)) &&
                                          least_cost_ <= budget && own.least < own.cost;) {
        const long own_budget = budget_of(own, budget);
        const std::optional<Values> better = improve(own, own_budget);
        better ? keep(own, *better, method) : raise(own, own_budget + 1, method);
        if (better && (run.is_divided() || open_.size() == 1)) found = best_within(budget);
      }
    });
  } catch (const Deferred&) {
    if (!found) throw;
  }
  return best_within(budget);
}

std::optional<Values> KernelSearch::decide_by_branch_and_cut(long budget, const Fingerprint& job, Run& run) {
  const auto improve = [&](const Component& component, long own_budget) {
    ilp::BranchAndCut tree(component.part.problem, !options_.is_rearranged);
    tree.set_budget(own_budget);
    // Saved parts are of no use to a version whose reductions leave another problem.
    Fingerprint own(job);
    const auto add = [&](const std::vector<pb::Term>& terms, long degree) {
      own.add(terms.size(), degree);
      for (const pb::Term& term : terms) own.add(term.literal, term.weight);
    };
    add(component.part.problem.objective.terms, 0);
    for (const pb::Constraint& row : component.part.problem.formula.all_constraints())
      add(row.terms, row.degree);
    return tree.search_in_parts(std::move(own), run);
  };
  return decide(budget, improve, by_branch_and_cut, run);
}

const std::optional<Graph>& KernelSearch::graph_of(Component& component) const {
  if (!component.graph) {
    component.graph = conflicts_in(component.part.problem);
    if (*component.graph && options_.is_rearranged) reverse(**component.graph);
  }
  return *component.graph;
}

std::optional<std::vector<std::pair<const Graph*, long>>> KernelSearch::independent_sets() {
  std::vector<std::pair<const Graph*, long>> sets;
  for (Component& component : open_) {
    const std::optional<Graph>& graph = graph_of(component);
    if (!graph) return std::nullopt;
    sets.emplace_back(&*graph, std::ssize(*graph) - budget_of(component, known_cost_ - 1) - 1);
  }
  return sets;
}

std::optional<Values> KernelSearch::decide_by_sets(long budget, FindLarger* find_larger, const char* method,
                                                   Run& run) {
  const auto improve = [&](Component& component, long own_budget) -> std::optional<Values> {
    const Graph& graph = *graph_of(component);
    const auto vertices = static_cast<int>(graph.size());
    const std::optional<std::vector<int>> set =
        own_budget < vertices ? find_larger(graph, vertices - own_budget - 1, run) : std::vector<int>();
    if (!set) return std::nullopt;
    Values values(vertices);
    for (const pb::Term& term : component.part.problem.objective.terms)
      values[pb::variable_of(term.literal)] = pb::value_of(term.literal);
    for (const int vertex : *set) values[options_.is_rearranged ? vertices - 1 - vertex : vertex].flip();
    return values;
  };
  return decide(budget, improve, method, run);
}

}  // namespace truce
