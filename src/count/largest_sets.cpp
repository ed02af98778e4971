// Counts the maximum independent sets of a bipartite graph of attacks, such as that of knights.
//
// Take a maximum matching. By Koenig's theorem a maximum set has every site that is not matched, and one end
// of each matched edge. So each edge is a choice of left or right, and an attack from the left end of one
// edge to the right end of another says that if the first is left, so is the second. Choices that imply each
// other are one choice, as in the decomposition of Dulmage and Mendelsohn. On most boards very few remain,
// and we count their outcomes by branching.

#include <cassert>
#include <map>

#include "model/sites.hpp"
#include "plan/method.hpp"

namespace truce {
namespace {

constexpr double seconds_per_choice_step = 5e-9;  // among the largest sets of a bipartite graph

class Choices {
 public:
  Choices(const Graph& graph, std::vector<int> partner, std::uint64_t work)
      : graph_(graph), partner_(std::move(partner)), is_open_(graph.size(), true), work_left_(work) {}

  // Nothing if it would take more than the work allowed.
  std::optional<Integer> count() {
    std::vector<int> all;
    for (int site = 0; site < std::ssize(graph_); ++site) {
      if (partner_[site] < 0) take(site);
      all.push_back(site);
    }
    const Integer ways = outcomes(all, 0);
    return work_left_ > 0 ? std::optional(ways) : std::nullopt;
  }

 private:
  // Takes a site. Its neighbours are then left out, and so their partners are taken. As the matching is
  // maximum, that never takes two adjacent sites. Returns the sites that were closed.
  std::vector<int> take(int first) {
    std::vector<int> closed{first};
    is_open_[first] = false;
    for (std::vector<int> waiting{first}; !waiting.empty();) {
      const int site = waiting.back();
      waiting.pop_back();
      spend(graph_[site].size());
      for (const int neighbour : graph_[site]) {
        if (!is_open_[neighbour]) continue;
        assert(partner_[neighbour] >= 0);  // or the matching would have an augmenting path
        closed.push_back(neighbour);
        is_open_[neighbour] = false;
        if (!is_open_[partner_[neighbour]]) continue;
        closed.push_back(waiting.emplace_back(partner_[neighbour]));
        is_open_[partner_[neighbour]] = false;
      }
    }
    return closed;
  }

  void spend(std::size_t work) {
    tick(work + 1);
    work_left_ -= std::min<std::uint64_t>(work_left_, work + 1);
  }

  // The open sites among these fall into components, whose outcomes multiply.
  Integer outcomes(const std::vector<int>& sites, int depth) {
    constexpr int deepest = 2000;
    if (depth > deepest) work_left_ = 0;
    std::vector<std::vector<int>> components;
    for (const int first : sites) {
      if (!is_open_[first]) continue;
      std::vector<int>& component = components.emplace_back(1, first);
      is_open_[first] = false;
      for (std::size_t i = 0; i < component.size(); ++i) {
        spend(8 + graph_[component[i]].size());
        for (const int neighbour : graph_[component[i]]) {
          if (is_open_[neighbour]) is_open_[component.emplace_back(neighbour)] = false;
        }
      }
    }
    Integer product = 1;
    for (std::vector<int>& component : components) {
      for (const int site : component) is_open_[site] = true;
      std::ranges::sort(component);
      if (work_left_ > 0) product *= outcomes_of_component(component, depth);
    }
    return product;
  }

  Integer outcomes_of_component(const std::vector<int>& sites, int depth) {
    if (const auto found = known_.find(sites); found != known_.end()) return found->second;
    Integer total;
    const int middle = sites[sites.size() / 2];
    for (const int end : {middle, partner_[middle]}) {
      const std::vector<int> closed = take(end);
      total += outcomes(sites, depth + 1);
      for (const int site : closed) is_open_[site] = true;
    }
    return known_[sites] = total;
  }

  const Graph& graph_;
  std::vector<int> partner_;
  std::vector<bool> is_open_;
  std::uint64_t work_left_;
  std::map<std::vector<int>, Integer> known_;
};

}  // namespace

// The time cannot be estimated without counting, so the count is tried here, for a bounded number of steps.
std::optional<Plan> plan_largest_sets(const PairPlanning& planning) {
  constexpr std::uint64_t most_work = 20'000'000;
  const PairProblem& problem = planning.problem;
  if (!problem.has_one_group() || problem.size_mode != SizeMode::exactly || !problem.attacks.is_peace() ||
      !problem.symmetry.is_trivial() || !problem.board.is_small() || !problem.piece().is_short_range() ||
      (problem.board.fixed.empty() && 2 * problem.total_size() < problem.board.open_area()))
    return std::nullopt;
  const double set_up = seconds_per::link_built * SiteGraph::link_bound(problem);
  if (set_up > planning.to_beat || SiteGraph::link_bound(problem) > SiteGraph::most_links)
    return std::nullopt;
  std::shared_ptr<const SiteGraph> graph = sites_for(planning);
  if (!graph) graph = std::make_shared<SiteGraph>(problem);
  const std::optional<std::vector<bool>> left = bipartition(graph->neighbours);
  if (!left || graph->fixed_attacks > 0) return std::nullopt;
  std::vector<int> partner = largest_matching(graph->neighbours, *left);
  const long most = (graph->size() + std::ranges::count(partner, -1)) / 2;
  if (problem.total_size() < most) return std::nullopt;
  const double work = std::min<double>(most_work, planning.to_beat / seconds_per_choice_step) +
                      100 * SiteGraph::link_bound(problem);
  const std::optional<Integer> count =
      problem.total_size() > most
          ? Integer(0)
          : Choices(graph->neighbours, std::move(partner), static_cast<std::uint64_t>(work)).count();
  if (!count) return std::nullopt;
  return Plan{{}, [count = *count](Run&) { return CountsBySize{count}; }};
}

}  // namespace truce
