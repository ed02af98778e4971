// Counting under any rules, by the three general engines of pb/.

#include <cmath>

#include "model/identity.hpp"
#include "pb/backtrack.hpp"
#include "pb/clauses.hpp"
#include "pb/tabulate.hpp"
#include "plan/method.hpp"
#include "rules/lower.hpp"

namespace truce {
namespace {

using conditions::Charges;
using conditions::Conditions;

// The size of a single group is a cost, which the engines count by. Several sizes are conditions.
bool has_size_as_cost(const Problem& problem) {
  return problem.has_one_group() && problem.want != Want::any;
}

std::shared_ptr<const Conditions> conditions_for(const Planning<Problem>& planning) {
  const Problem& problem = planning.problem;
  std::shared_ptr<const Conditions>& known = planning.groundwork.conditions;
  if (!may_lower(problem) || !is_worth_encoding(problem, planning.to_beat, planning.run) ||
      (planning.is_rough && PairProblem::fits(problem)))
    return nullptr;
  if (!known) {
    Conditions lowered = lower(problem).conditions;
    known = std::make_shared<Conditions>(problem.has_one_group() ? std::move(lowered)
                                                                 : with_sizes(std::move(lowered), problem));
  }
  return known;
}

// The weights as the engines take them: one for each site, and a factor for the fixed pieces.
struct SiteWeights {
  std::vector<Integer> of_site;
  Integer of_fixed = 1;

  SiteWeights(const Problem& problem, const Conditions& conditions) {
    if (problem.weights.empty()) return;
    for (const FixedPiece& placed : problem.board.fixed)
      of_fixed *= problem.weights[problem.board.index(placed.square)];
    for (const Site& site : conditions.sites) {
      of_site.emplace_back(1);
      for (const int square : site.squares) of_site.back() *= problem.weights[square];
    }
  }

  // The tally, from an engine's counts by cost.
  [[nodiscard]] Tally tally(const Problem& problem, Tally counts) const {
    for (Integer& count : counts) count *= of_fixed;
    return has_size_as_cost(problem) ? select(problem, std::move(counts)) : Tally{entry(counts, 0)};
  }

  // Enough bits for any count. A placement leaves or uses each site, and uses at most `most` of them.
  [[nodiscard]] std::size_t bits(std::size_t sites, long most) const {
    std::size_t all = sites;
    std::size_t longest = 0;
    for (const Integer& weight : of_site) {
      all += bit_length(weight);
      longest = std::max(longest, bit_length(weight));
    }
    return 1 + std::min(all, std::min<std::size_t>(most, sites) * (longest + bit_length(sites)));
  }
};

}  // namespace

// For an exact size, the cost may as well be the number of pieces that are left out, and prices prune better
// on that if the size is near the largest.
std::optional<Plan> plan_general_sweep(const Planning<Problem>& planning) {
  constexpr double longest = 5e6;
  const Problem& problem = planning.problem;
  const std::shared_ptr<const Conditions> lowered = conditions_for(planning);
  std::optional<conditions::Course> laid_out;
  if (lowered && lowered->length() <= longest)
    laid_out = conditions::Course::of(*lowered, planning.run.is_second());
  if (!laid_out) return std::nullopt;
  const auto course = std::make_shared<const conditions::Course>(std::move(*laid_out));
  const SiteWeights weights(problem, *lowered);
  const std::size_t bits = weights.bits(lowered->sites.size(), problem.total_size());
  const auto plan_by = [&](const Charges& charges, long budget, bool counts_absent) {
    const conditions::Tabulation sweep(course, charges, budget);
    return Plan{sweep.cost_to_count(bits), [=](Run& run) {
                  Tally counts =
                      sweep.count(weights.of_site, bits,
                                  Fingerprint("general sweep", identity_of(problem), counts_absent), run);
                  return counts_absent ? Tally{entry(counts, budget) * weights.of_fixed}
                                       : weights.tally(problem, std::move(counts));
                }};
  };
  if (!has_size_as_cost(problem)) return plan_by({}, 0, false);
  Charges charges{lowered->pieces_of(0)};
  Plan plan = plan_by(charges, problem.total_size(), false);
  if (problem.want != Want::exactly || plan.cost.seconds < seconds_per::prices_found * lowered->length())
    return plan;
  for (conditions::Term& term : charges.terms) term.literal = conditions::negation(term.literal);
  Plan other = plan_by(charges, charges.total() - problem.total_size(), true);
  // For riders a small gap says little, since a great many placements fill every line and so meet the bound.
  // Nor should that hope put the sweep ahead of the methods for attacking pairs, whose estimates are sound.
  const bool has_riders = !problem.piece().is_short_range();
  if (has_riders) other.cost.seconds = std::sqrt(other.cost.seconds * plan.cost.seconds);
  if (other.cost.seconds >= plan.cost.seconds) return plan;
  if (has_riders && PairProblem::fits(problem)) other.cost = plan.cost;
  return other;
}

std::optional<Plan> plan_general_search(const Planning<Problem>& planning) {
  constexpr double quick_sweep = 0.2;  // seconds, which a search for every size seldom beats
  const Problem& problem = planning.problem;
  if (problem.want == Want::any && planning.to_beat < quick_sweep) return std::nullopt;
  const std::shared_ptr<const Conditions> lowered = conditions_for(planning);
  if (!lowered || lowered->variables() > conditions::Backtracking::most_variables) return std::nullopt;
  const long size = has_size_as_cost(problem) ? problem.total_size() : 0;
  const auto search = std::make_shared<const conditions::Backtracking>(
      lowered, has_size_as_cost(problem) ? Charges{lowered->pieces_of(0)} : Charges{},
      Amount{problem.want == Want::exactly ? size : 0, size});
  // The methods for pairs have close estimates, which a low one from a few paths should not displace.
  const double rival = PairProblem::fits(problem) ? planning.to_beat : 0;
  return Plan{search->cost(problem.weights.empty(), rival),
              [problem, search, weights = SiteWeights(problem, *lowered)](Run& run) {
                return weights.tally(
                    problem,
                    search->count(weights.of_site, Fingerprint("general search", identity_of(problem)), run));
              }};
}

// It finds the placements one by one, and nothing tells how many there are. So it is a last resort, for hard
// puzzles with few solutions.
std::optional<Plan> plan_general_sat(const Planning<Problem>& planning) {
  const Problem& problem = planning.problem;
  const std::shared_ptr<const Conditions> lowered = conditions_for(planning);
  if (!lowered) return std::nullopt;
  const auto sized = std::make_shared<const Conditions>(
      has_size_as_cost(problem) ? with_sizes(*lowered, problem) : *lowered);
  if (!conditions::suits_sat(*sized)) return std::nullopt;
  const bool is_a_puzzle = find_rule<Regions>(problem.rules) != nullptr && problem.want == Want::exactly;
  const double solutions =
      is_a_puzzle ? sized->site_count()
                  : subsets_up_to(sized->site_count(), static_cast<double>(problem.total_size()));
  // Attacking pairs alone nearly always allow too many placements for a trial to be of use.
  return Plan{{seconds_per::sat_call * (10 + solutions), 0, !PairProblem::fits(problem)},
              [problem, sized, weights = SiteWeights(problem, *sized)](Run& run) {
                Tally counts;
                conditions::SatSolutions models(*sized, run);
                while (const std::optional<conditions::Values> values = models.next()) {
                  std::size_t size = 0;
                  Integer product = 1;
                  for (int site = 0; site < sized->site_count(); ++site) {
                    if (!(*values)[site]) continue;
                    size += has_size_as_cost(problem) ? sized->sites[site].weight() : 0;
                    if (!weights.of_site.empty()) product *= weights.of_site[site];
                  }
                  counts.resize(std::max(counts.size(), size + 1));
                  counts[size] += product;
                }
                return weights.tally(problem, std::move(counts));
              }};
}

}  // namespace truce
