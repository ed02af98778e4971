// The sweep, or transfer-matrix method. It suits pieces of short range, and any problem whose squares can be
// put in an order in which attacks do not reach far ahead.
//
// Visit the sites (model/sites.hpp) in order, taking or leaving each. Earlier decisions affect later ones
// only through how often each unvisited site is already attacked. So partial placements that agree on that
// share a state, and are counted together even if their pieces stand on different squares. The cost is the
// number of sites times the number of states, which is exponential in the width of the board.

#include "engines/sweep/sweep.hpp"

#include <algorithm>
#include <numeric>

#include "engines/sweep/trellis.hpp"
#include "model/board.hpp"
#include "plan/residues.hpp"

namespace truce {
namespace {

// Sweeps each set of sites in turn. Each site has a counter, which its earlier neighbours write.
sweep::CounterSpec spec_of(const PairProblem& problem, const SiteGraph& graph, const SquareOrder& order,
                           const std::vector<std::vector<int>>& sets) {
  std::vector<Place> places;
  for (const Site& site : graph.sites) {
    places.push_back(order(problem.board.square(site.squares.front())));
    for (const int square : site.squares)
      places.back() = std::min(places.back(), order(problem.board.square(square)));
  }
  std::vector<int> sequence;
  for (std::vector<int> set : sets) {
    std::ranges::stable_sort(set, {}, [&](int site) { return places[site]; });
    sequence.insert(sequence.end(), set.begin(), set.end());
  }

  const AttackRange attacks{problem.attacks.least - graph.fixed_attacks,
                            problem.attacks.most - graph.fixed_attacks};
  sweep::CounterSpec spec{
      {}, graph.size(), attacks, problem.sizes, problem.size_mode != SizeMode::any, problem.modulus};
  std::vector<bool> visited(graph.size());
  for (const int s : sequence) {
    const Site& site = graph.sites[s];
    tick(16 + graph.neighbours[s].size());
    sweep::Decision decision{{s}, {}, site.attacks, site.weight(), site.group, places[s].second, s};
    for (std::size_t i = 0; i < graph.neighbours[s].size(); ++i) {
      if (!visited[graph.neighbours[s][i]])
        decision.writes.push_back({graph.neighbours[s][i], graph.pairs[s][i]});
    }
    visited[s] = true;
    spec.decisions.push_back(std::move(decision));
  }
  return spec;
}

// An upper bound on every count. A placement with no attacks has at most one site from each clique, which is
// a set of sites that all conflict with each other.
Integer bound_on_counts(const PairProblem& problem, const SiteGraph& graph) {
  Integer bound = Integer(1) << graph.size();
  if (problem.attacks.is_peace()) {
    bound = 1;
    for (const std::vector<int>& clique : clique_partition(graph.neighbours)) {
      tick(mpz_size(bound.get_mpz_t()));
      bound *= clique.size() + 1;
    }
  }
  if (problem.total_size() >= graph.size() / 2) return bound;
  return std::min<Integer>(bound, binomial(graph.size(), problem.total_size()) * (problem.total_size() + 1));
}

}  // namespace

// The connected components of the graph are swept one after another, so the widest of them sets the cost.
sweep::CounterSpec narrowest_spec(const PairProblem& problem, const SiteGraph& graph) {
  const auto components = components_of(graph.neighbours);
  sweep::CounterSpec best;
  double least = std::numeric_limits<double>::infinity();
  const std::vector<SquareOrder> orders = problem.board.orders();
  const bool is_rectangle = problem.board.kind().empty();
  for (const SquareOrder& order : orders) {
    sweep::CounterSpec spec = spec_of(problem, graph, order, components);
    const double width_score = sweep::width_score(spec);
    // On a rectangle, a sweep by rows or columns can reuse its layers and one by diagonals cannot, so
    // diagonals must win by far.
    if (width_score * (!is_rectangle || &order == &orders[1] ? 1 : 4) >= least) continue;
    least = width_score;
    best = std::move(spec);
  }
  return best;
}

sweep::CounterSpec spec_by_rows(const PairProblem& problem) {
  const SiteGraph graph(problem);
  std::vector<int> all(graph.size());
  std::iota(all.begin(), all.end(), 0);
  return spec_of(problem, graph, problem.board.orders()[0], {all});
}

namespace {

// Null if the sweep does not apply, or would be too slow to set up.
std::shared_ptr<const SiteGraph> graph_to_sweep(const PairPlanning& planning) {
  const PairProblem& problem = planning.problem;
  const double set_up = seconds_per::link_built * SiteGraph::link_bound(problem);
  if (!problem.is_pairwise() || set_up > planning.to_beat) return nullptr;
  // `sites_for` refuses a large graph, but one for short-range pieces on a narrow board is worth the wait.
  auto graph = sites_for(planning);
  const bool narrow = std::min(problem.board.rows, problem.board.columns) <= 16 &&
                      std::ranges::all_of(problem.pieces, &Piece::is_short_range);
  if (!graph && narrow && set_up < 3) graph = std::make_shared<SiteGraph>(problem);
  return graph;
}

}  // namespace

std::optional<Plan> plan_sweep(const PairPlanning& planning) {
  const PairProblem& problem = planning.problem;
  const std::shared_ptr<const SiteGraph> graph = graph_to_sweep(planning);
  if (!graph) return std::nullopt;
  if (graph->fixed_attacks > problem.attacks.most) return Plan{{}, [](Run&) { return CountsBySize{}; }};

  const auto spec = std::make_shared<sweep::CounterSpec>(narrowest_spec(problem, *graph));
  const auto estimate = sweep::estimate(*spec, planning.run);
  if (!estimate) return std::nullopt;
  Cost cost = estimate->cost;
  const Run& limits = planning.run;
  const bool is_too_large = cost.bytes > limits.memory_limit() && estimate->for_a_prime.bytes < cost.bytes;
  std::optional<Integer> bound;
  if (limits.is_divided() ? cost.seconds > 0.01 : is_too_large || limits.is_second()) {
    bound = bound_on_counts(problem, *graph);
    cost = {residues_needed(*bound, 48) * estimate->for_a_prime.seconds, estimate->for_a_prime.bytes};
  }
  return Plan{cost, [spec, bound, size_mode = problem.size_mode](Run& run) {
                const CountsBySize counts =
                    bound ? sweep::count_in_residues(*spec, *bound, run) : sweep::count(*spec, run);
                return size_mode == SizeMode::exactly ? CountsBySize{entry(counts, spec->sizes[0])} : counts;
              }};
}

// It keeps the counts before one site of each orbit.
std::optional<Plan> plan_sweep_by_square(const PairPlanning& planning) {
  constexpr double times_longer = 2.5;
  const PairProblem& problem = planning.problem;
  const std::shared_ptr<const SiteGraph> graph = graph_to_sweep(planning);
  if (!graph) return std::nullopt;
  if (graph->fixed_attacks > problem.attacks.most) return Plan{{}, [](Run&) { return Occupancy{}; }};
  const auto spec = std::make_shared<sweep::CounterSpec>(narrowest_spec(problem, *graph));
  const auto estimate = sweep::estimate(*spec, planning.run);
  if (!estimate) return std::nullopt;
  const std::vector<std::vector<int>> symmetries = site_symmetries(problem, graph->sites);
  const double orbits = graph->size() / (1 + static_cast<double>(symmetries.size()));
  const Cost cost{times_longer * estimate->cost.seconds,
                  2 * estimate->cost.bytes + orbits * estimate->bytes_of_counts, estimate->cost.is_guess};
  return Plan{cost, [=](Run& run) {
                const sweep::CompiledSpec compiled = sweep::compile_or_halt(*spec);
                const auto layers = sweep::Layers::of(*spec, compiled, run);
                sweep::Trellis trellis;
                for (const sweep::Decision& decision : spec->decisions)
                  trellis.add(decision.site, layers->next());
                return occupancy_of(
                    problem.board, graph->sites,
                    trellis.count(layers->accepting(), spec->by_size ? spec->sizes[0] : 0, symmetries, run));
              }};
}

}  // namespace truce
