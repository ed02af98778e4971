#include "pb/relaxed_diagram.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "run/run.hpp"

namespace truce::pb {

RelaxedDiagram::RelaxedDiagram(const std::vector<long>& charges)
    : charges_(charges.begin(), charges.end()),
      levels_(charges.size() + 1, {dead_end, {{1, 1}, 0}}),
      nodes_(static_cast<double>(charges.size())) {}

RelaxedDiagram::RelaxedDiagram(const FrontierSpec& sweep, const std::vector<long>& charges)
    : charges_(charges.begin(), charges.end()), levels_(charges.size() + 1, {dead_end}) {
  assert(sweep.steps() == std::ssize(charges));
  const std::vector<long> no_charges(2 * charges.size());
  std::vector<FrontierSpec::State> states(1);
  std::vector<FrontierSpec::State> next;
  for (int step = 0; step < sweep.steps(); ++step, std::swap(states, next)) {
    next.clear();
    for (const FrontierSpec::State& state : states) {
      Node& node = levels_[step].emplace_back();
      for (const int value : {0, 1}) {
        FrontierSpec::State after{};
        long cost = 0;
        if (!sweep.is_possible ||
            !sweep.advance<0>(step, value != 0, state.data(), after.data(), no_charges.data(), cost))
          continue;
        node.next[value] = static_cast<int>(std::ranges::find(next, after) - next.begin()) + 1;
        if (node.next[value] > std::ssize(next)) next.push_back(after);
      }
      tick(30 + next.size());
    }
  }
  levels_.back().resize(states.size() + 1);
  keep_within(most_cost);
}

// A new node is a pair of old ones. Each pair has a key, which is 0 for a dead end, and the pairs that are
// kept are numbered in the order of their keys. The loops have no branches, since none could be predicted.
void RelaxedDiagram::intersect(const RelaxedDiagram& narrow, long budget) {
  assert(narrow.levels_.size() == levels_.size());
  const int most = static_cast<int>(std::clamp(budget, -1L, most_cost));
  int bits = 0;                 // the low ones of a key, which have the narrow diagram's node less 1
  std::vector<int> keys{0, 1};  // of the nodes of a level
  std::vector<int> by_key;      // the least cost of reaching each pair, and then its number
  std::vector<Node> level{dead_end, {{0, 0}, 0}};
  for (std::size_t step = 0; step < charges_.size(); ++step) {
    const int charge = charges_[step] += narrow.charges_[step];
    const std::vector<Node>& own_next = levels_[step + 1];
    const std::vector<Node>& other_next = narrow.levels_[step + 1];
    const auto next_bits = static_cast<int>(std::bit_width(std::max<std::size_t>(2, other_next.size()) - 2));
    const std::size_t pairs = own_next.size() << next_bits;
    if (pairs > most_cost) throw out_of_ticks();
    tick(20 + 4 * level.size() + pairs / 2);
    for (std::size_t i = 1; i < level.size(); ++i) {
      const std::array own = levels_[step][keys[i] >> bits].next;
      const std::array other = narrow.levels_[step][1 + (keys[i] & ((1 << bits) - 1))].next;
      const int left = most - level[i].cost;
      const auto key_after = [&](int value) {
        const long rest = long{value} * charge + own_next[own[value]].cost + other_next[other[value]].cost;
        return ((own[value] << next_bits) + other[value] - 1) * static_cast<int>(rest <= left);
      };
      level[i].next = {key_after(0), key_after(1)};
    }
    by_key.assign(pairs, too_dear);
    for (const auto& [targets, cost] : level) {
      by_key[targets[0]] = std::min(by_key[targets[0]], cost);
      by_key[targets[1]] = std::min(by_key[targets[1]], cost + charge);
    }
    keys.resize(std::max(keys.size(), pairs));
    int size = 1;
    for (int key = 1; key < static_cast<int>(pairs); ++key) {
      keys[size] = key;
      size += static_cast<int>(by_key[key] < too_dear);
    }
    std::vector<Node> next(size, dead_end);
    by_key[0] = 0;
    for (int i = 1; i < size; ++i) next[i].cost = std::exchange(by_key[keys[i]], i);
    for (Node& node : level) node.next = {by_key[node.next[0]], by_key[node.next[1]]};
    levels_[step] = std::exchange(level, std::move(next));
    bits = next_bits;
  }
  levels_.back() = std::move(level);
  keep_within(most);
}

// Turns the costs of reaching the nodes into those of going on from them.
void RelaxedDiagram::keep_within(int budget) {
  nodes_ = dead_nodes_ = 0;
  for (Node& end : std::span(levels_.back()).subspan(1)) end.cost = 0;
  for (std::size_t step = charges_.size(); step-- > 0;) {
    tick(8 + levels_[step].size());
    const Node* const after = levels_[step + 1].data();
    const int charge = charges_[step];
    int kept = 0;
    for (Node& node : levels_[step]) {
      const std::array rests{after[node.next[0]].cost, after[node.next[1]].cost + charge};
      const int left = budget - node.cost;
      const int least = std::min(rests[0], rests[1]);
      node = {{node.next[0] * static_cast<int>(rests[0] <= left),
               node.next[1] * static_cast<int>(rests[1] <= left)},
              std::max(std::min(least, too_dear), too_dear * static_cast<int>(least > left))};
      kept += static_cast<int>(least <= left);
    }
    nodes_ += kept;
    dead_nodes_ += static_cast<double>(levels_[step].size() - kept);
  }
}

std::optional<long> RelaxedDiagram::least_cost() const {
  return levels_[0][1].cost < too_dear ? std::optional(levels_[0][1].cost) : std::nullopt;
}

Values RelaxedDiagram::cheapest() const {
  Values path;
  for (int at = 1; path.size() < charges_.size();) {
    const Node& node = levels_[path.size()][at];
    path.push_back(levels_[path.size() + 1][node.next[0]].cost != node.cost);
    at = node.next[path.back() ? 1 : 0];
  }
  return path;
}

}  // namespace truce::pb
