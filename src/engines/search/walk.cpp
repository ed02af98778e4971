// Counting by enumeration, which visits every placement (enumerator.hpp). Apart from brute force, it is the
// only general method for problems in which attacks are allowed and pieces can block them.

#include <cmath>

#include "engines/search/enumerator.hpp"
#include "model/identity.hpp"
#include "plan/method.hpp"
#include "run/parts.hpp"

namespace truce {
namespace {

constexpr double seconds_per_walk_step = 3e-8;
constexpr double seconds_per_walk_step_neighbour = 2e-9;

// Where pieces block each other, only some steps need every move to be followed.
constexpr double share_of_steps_checked = 0.17;

CountsBySize count(const PairProblem& problem, const SiteGraph& graph, int slices, Run& run) {
  const Enumerator start(problem, graph);
  return select(problem,
                sum_parts(run, Fingerprint("walk", identity_of(problem)), slices, [&](std::size_t slice) {
                  Enumerator enumerator = start;
                  std::vector<unsigned long> found(problem.board.size() + 1);
                  const auto visit = [&] { return ++found[enumerator.size()] != 0; };
                  enumerator.walk(visit, static_cast<int>(slice), slices);
                  while (!found.empty() && found.back() == 0) found.pop_back();
                  return Sums(found.begin(), found.end());
                }));
}

}  // namespace

std::optional<Plan> plan_walk(const PairPlanning& planning) {
  const PairProblem& problem = planning.problem;
  // With no attacks allowed, search.cpp is always faster, so this plan is made only if there is no other.
  if (problem.attacks.is_peace() && std::isfinite(planning.to_beat)) return std::nullopt;
  const double links = SiteGraph::link_bound(problem);
  const auto graph = seconds_per::link_built * links < planning.to_beat ? sites_for(planning) : nullptr;
  if (!graph) return std::nullopt;

  const Enumerator start(problem, *graph);
  Random random(0);
  const int probes = std::clamp(20'000 / (graph->size() + 1), 2, 100);
  double steps = 0;
  for (int i = 0; i < probes; ++i) steps += Enumerator(start).probe(random) / probes;
  const double step = problem.is_pairwise() ? seconds_per_walk_step + seconds_per_walk_step_neighbour *
                                                                          links / (graph->size() + 1)
                                            : seconds_per::placement_checked;
  // The number of slices is in the key of stored work, so it is chosen as if every step were checked.
  const double at_most = steps * step;
  const int slices = at_most < 0.05 ? 1 : at_most < 100 ? 61 : 1021;
  const double seconds = problem.is_pairwise() ? at_most : share_of_steps_checked * at_most;
  return Plan{{seconds, 8 * links},
              [problem, graph, slices](Run& run) { return count(problem, *graph, slices, run); }};
}

}  // namespace truce
