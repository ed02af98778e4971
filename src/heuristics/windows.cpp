#include "heuristics/windows.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "heuristics/weighting.hpp"
#include "run/run.hpp"

namespace truce::heuristics {

Windows::Windows(const pb::Minimisation& problem, pb::Restrictor& restrictor)
    : problem_(problem), restrictor_(restrictor) {}

// The window grows by the variable that shares most constraints with it, so it is compact on any board.
std::vector<int> Windows::window_at(int centre, std::size_t size, Random& random) {
  const pb::PbFormula& formula = problem_.formula;
  std::unordered_map<int, double> pulls{{centre, 0}};  // a variable that has joined has a negative one
  std::unordered_set<int> reached;
  std::priority_queue<std::pair<double, int>> queue;
  const auto pull = [&](int variable, double amount) {
    if (double& total = pulls[variable]; total >= 0) queue.emplace(total += amount, variable);
  };
  const auto reach = [&](int number) {
    const std::vector<pb::Term>& terms = restrictor_.constraint(number).terms;
    if (4 * terms.size() > formula.sites.size() || !reached.insert(number).second) return;
    const double amount = (1 + 0.1 * random.share()) / std::sqrt(reached.size() + 10);
    for (const pb::Term& term : terms) pull(pb::variable_of(term.literal), amount);
    if (number < std::ssize(formula.definitions)) pull(formula.site_count() + number, amount);
    tick(30 * terms.size());
  };
  std::vector<int> sites;
  for (queue.emplace(0, centre); !queue.empty() && sites.size() < size;) {
    const int variable = queue.top().second;
    queue.pop();
    if (std::exchange(pulls[variable], -1) < 0) continue;
    variable < formula.site_count() ? sites.push_back(variable) : reach(variable - formula.site_count());
    std::ranges::for_each(restrictor_.uses(variable), reach);
  }
  return sites;
}

void Windows::improve(Values& solution, long enough, Ticks work, Random& random) try {
  constexpr double least_sites = 40;
  constexpr std::size_t ticks_per_site = 2000;
  const Budget own(work);
  for (long cost = problem_.objective.cost_of(solution); cost > enough; ScopedLimits::poll()) {
    const auto size = static_cast<std::size_t>(least_sites * std::exp2(2 * random.share()));
    const pb::Restriction window = restrictor_.restricted(
        pb::singletons(window_at(random.pick(problem_.formula.sites.size()), size, random)), solution);
    const Values before = window.values_from(solution);
    const long own_cost = window.problem.objective.cost_of(before);
    const Values* start = random.pick(2) == 0 ? &before : nullptr;
    const std::optional<Values> after = weighting_search(window.problem, Random(random.next()), start)(
        own_cost, own_cost - (cost - enough), ticks_per_site * size);
    if (!after) continue;
    const ScopedLimits none(nullptr);  // the solution must stay whole
    window.apply(*after, solution);
    if (!problem_.formula.definitions.empty()) solution = problem_.formula.completed(std::move(solution));
    cost += window.problem.objective.cost_of(*after) - own_cost;
  }
} catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the solution so far still counts
}

}  // namespace truce::heuristics
