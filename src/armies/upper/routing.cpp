#include "armies/upper/routing.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <queue>

#include "model/symmetry.hpp"
#include "optimise/evidence_words.hpp"

namespace truce::armies {

Routing::Routing(const ArmyBoard& army_board, int reach)
    : army_board_(army_board),
      graph_(army_board.graph->neighbours),
      reach_(reach),
      least_reached_(reach),
      orbit_of_(graph_.size(), -1) {
  const Group group = symmetries_of(army_board.board, {army_board.piece}, Among::few);
  symmetries_ = group.order();
  for (int vertex = 0; vertex < std::ssize(graph_); ++vertex) {
    if (orbit_of_[vertex] >= 0) continue;
    std::vector<int>& orbit = orbits_.emplace_back();
    for (const int square : orbit_of(group, army_board.board, army_board.graph->squares[vertex])) {
      orbit.push_back(army_board.graph->vertex_at[square]);
      orbit_of_[orbit.back()] = static_cast<int>(orbits_.size()) - 1;
    }
    assert(symmetries_ % std::ssize(orbit) == 0);  // `send_from` divides by the size of an orbit
  }
  loads_.resize(orbits_.size());
  tolls_.resize(orbits_.size());
}

// Later rounds choose their paths from better loads, so round r has the weight r.
void Routing::add_round(int empty, std::ostream* trees) {
  const long times = rounds() + 1;
  std::vector<long> loads = loads_;
  std::vector<int> sources(orbits_.size());
  std::iota(sources.begin(), sources.end(), 0);
  random_.shuffle(sources);
  for (const int orbit : sources) {
    set_tolls(loads, empty);
    send_from(orbit, times, loads, trees);
  }
  loads_ = std::move(loads);
  units_ += times * symmetries_;
  empties_.push_back(empty);
}

Evidence Routing::evidence() const {
  return {"routing",
          [&army_board = army_board_, reach = reach_, empties = empties_](std::ostream& out, Run&) {
            const Group group = symmetries_of(army_board.board, {army_board.piece}, Among::few);
            for (const Symmetry& symmetry : group.members())
              out << "symmetry " << images_under(symmetry, army_board.board) << '\n';
            Routing again(army_board, reach);
            for (const int empty : empties) again.add_round(empty, &out);
            return true;
          }};
}

// Writes a tree of paths for a certificate. Each vertex after the root is given by its parent's place in the
// tree, and its own place among the parent's neighbours.
std::string Routing::words_for(long weight, const std::vector<int>& reached,
                               const std::vector<int>& parent) const {
  std::string text = fmt::format("tree {} {}", weight, army_board_.graph->squares[reached[0]]);
  std::vector<int> place(graph_.size());
  for (int i = 1; i < std::ssize(reached); ++i) {
    place[reached[i]] = i;
    const std::vector<int>& beside = graph_[parent[reached[i]]];
    for (const long number :
         {long{place[parent[reached[i]]]}, std::ranges::lower_bound(beside, reached[i]) - beside.begin()})
      (text += ' ') += fmt::format_int(number).c_str();
  }
  return text + " ;\n";
}

// A toll is what a path pays to enter a vertex. The bound depends on the sum of the `empty` largest loads, so
// the toll is the slope of a smoothed version of that sum. It is near 1 for a load that is among those
// largest, and near 0 for one well below them.
void Routing::set_tolls(const std::vector<long>& loads, int empty) {
  tick(8 * loads.size());
  std::vector<long> sorted = loads;
  const auto last = sorted.begin() +
                    std::min<long>(std::ssize(sorted) - 1, empty * std::ssize(sorted) / std::ssize(graph_));
  std::nth_element(sorted.begin(), last, sorted.end(), std::greater());
  const auto threshold = static_cast<double>(*last + 1);
  const double softness = threshold * 0.1 / std::pow(rounds() + 1.0, 0.5);
  for (std::size_t orbit = 0; orbit < loads.size(); ++orbit)
    tolls_[orbit] = static_cast<float>(
        1e-4 + 1 / (1 + std::exp((threshold - static_cast<double>(loads[orbit])) / softness)));
}

// Finds the cheapest paths from one vertex of the orbit, by Dijkstra's algorithm. Every way into a vertex
// costs the same, so the first that is found is the best. The loads are then added for the images of these
// paths under every symmetry, scaled so that a vertex sends the same number of units whatever the size of its
// orbit.
void Routing::send_from(int orbit, long times, std::vector<long>& loads, std::ostream* trees) {
  constexpr int unseen = -2;
  std::vector<int> parent(graph_.size(), unseen);
  std::vector<int> reached;
  std::priority_queue<std::pair<float, int>> queue;  // the cheapest first, by its negated cost
  queue.emplace(0, orbits_[orbit][0]);
  parent[orbits_[orbit][0]] = -1;
  while (!queue.empty() && std::ssize(reached) < reach_) {
    const auto [gain, vertex] = queue.top();
    queue.pop();
    reached.push_back(vertex);
    tick(32 + graph_[vertex].size());
    for (const int next : graph_[vertex]) {
      if (parent[next] != unseen) continue;
      parent[next] = vertex;
      queue.emplace(gain - tolls_[orbit_of_[next]], next);
    }
  }
  if (trees != nullptr) *trees << words_for(times * std::ssize(orbits_[orbit]), reached, parent);
  least_reached_ = std::min(least_reached_, static_cast<int>(reached.size()));
  std::vector<int> entering(graph_.size(), 1);
  for (std::size_t i = reached.size(); i-- > 1;) {
    const int vertex = reached[i];
    entering[parent[vertex]] += entering[vertex];
    const int to = orbit_of_[vertex];
    loads[to] +=
        times * entering[vertex] * std::ssize(orbits_[orbit]) * (symmetries_ / std::ssize(orbits_[to]));
  }
}

std::vector<Wide> Routing::sums_of_heaviest() const {
  std::vector<long> loads;
  for (const int orbit : orbit_of_) loads.push_back(loads_[orbit]);
  std::ranges::sort(loads, std::greater());
  std::vector<Wide> sums{0};
  for (const long load : loads) sums.push_back(sums.back() + load);
  return sums;
}

Routing::Balance Routing::balance(const Sizes& sizes, const std::vector<Wide>& heaviest) const {
  const long empty = std::ssize(graph_) - std::accumulate(sizes.begin(), sizes.end(), 0L);
  if (empty < 0) return {0, 1};
  Wide sent = 0;
  for (const long size : sizes) sent += Wide(units_) * size * std::max(0L, least_reached_ - size);
  return {heaviest[empty], sent};
}

int Routing::first_refuted(const Goal& goal, int from, int to) const {
  const std::vector<Wide> heaviest = sums_of_heaviest();
  for (; from <= to; ++from) {
    if (const auto [carried, sent] = balance(goal.at(from), heaviest); carried < sent) break;
  }
  return from;
}

double Routing::slack(const Sizes& sizes) const {
  const auto [carried, sent] = balance(sizes, sums_of_heaviest());
  return (static_cast<double>(carried) + 1) / (static_cast<double>(sent) + 1);
}

}  // namespace truce::armies
