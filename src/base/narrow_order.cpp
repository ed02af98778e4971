// A greedy vertex order of small vertex separation (pathwidth). The frontier is the unvisited vertices that
// have a visited neighbour, and a sweep's time is exponential in its size. So the next vertex is the one that
// adds least to the frontier. This is tried from as many first vertices as there is time for.

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "base/graph.hpp"
#include "base/ticks.hpp"

namespace truce {
namespace {

class GreedyOrder {
 public:
  GreedyOrder(const Graph& graph, int first) : graph_(graph), growth_(graph.size()), stage_(graph.size()) {
    for (int v = 0; v < std::ssize(graph); ++v) {
      growth_[v] = static_cast<int>(graph[v].size());
      waiting_.insert(key_of(v));
    }
    for (visit(first); !waiting_.empty();) visit(std::get<2>(*waiting_.begin()));
  }

  std::vector<int> order;
  double states = 0;  ///< about the number of states in all the steps of a sweep

 private:
  enum class Stage : char { unseen, frontier, visited };

  // Once there is a frontier, a vertex that is neither in it nor next to it comes last.
  [[nodiscard]] std::tuple<bool, int, int> key_of(int v) const {
    const bool is_far = stage_[v] == Stage::unseen && growth_[v] == std::ssize(graph_[v]);
    return {is_far, growth_[v] - (stage_[v] == Stage::frontier ? 1 : 0), v};
  }

  void advance(int v, Stage stage) {
    tick(64 * (1 + graph_[v].size()));
    waiting_.erase(key_of(v));
    const Stage before = std::exchange(stage_[v], stage);
    width_ += (stage == Stage::frontier ? 1 : 0) - (before == Stage::frontier ? 1 : 0);
    if (stage == Stage::frontier) waiting_.insert(key_of(v));
    for (const int next : graph_[v]) {
      if (before != Stage::unseen || stage_[next] == Stage::visited) continue;
      waiting_.erase(key_of(next));
      --growth_[next];
      waiting_.insert(key_of(next));
    }
  }

  void visit(int v) {
    advance(v, Stage::visited);
    for (const int next : graph_[v]) {
      if (stage_[next] == Stage::unseen) advance(next, Stage::frontier);
    }
    order.push_back(v);
    states += std::pow(1.6, std::min(width_, 1000));
  }

  const Graph& graph_;
  std::vector<int> growth_;  // the unseen neighbours of each vertex
  std::vector<Stage> stage_;
  std::set<std::tuple<bool, int, int>> waiting_;
  int width_ = 0;
};

}  // namespace

std::vector<int> narrow_order(const Graph& graph) {
  constexpr double most_work = 2e5;
  constexpr double states_for_a_step = 50;  // a step of the ordering takes as long as this many of the sweep
  double steps = 0;
  for (const std::vector<int>& neighbours : graph) steps += 1 + static_cast<double>(neighbours.size());
  std::vector<int> best;
  double least = 0;
  double work = 0;
  for (int first = 0; first < std::ssize(graph) && work <= std::min(most_work, least / states_for_a_step);
       ++first) {
    GreedyOrder tried(graph, first);
    work += steps;
    if (first > 0 && tried.states >= least) continue;
    least = tried.states;
    best = std::move(tried.order);
  }
  return best;
}

}  // namespace truce
