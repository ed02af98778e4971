// Simulated annealing of a contraction tree, after Kalachev, Panteleev and Yung (2021). A move exchanges a
// node's child with a grandchild on the other side. That changes only one tensor, so a move is judged by the
// two steps that make and use it.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/bits.hpp"
#include "base/random.hpp"
#include "base/ticks.hpp"
#include "engines/tensor/tree.hpp"

namespace truce::tree {
namespace {

constexpr double seconds_per_tree_move = 4e-8;  // of annealing

template <class Set>
class TreeAnnealer {
 public:
  TreeAnnealer(const Tree& tree, Random& random) : steps_(tree.steps()), random_(random) {
    for (const Tree::Node& node : tree.nodes) {
      sets_.emplace_back();
      for (const int index : node.indices) sets_.back().add(index);
      children_.push_back({node.left, node.right});
    }
  }

  Tree anneal(double moves, double first_beta) && {
    constexpr double last_beta = 12;
    const auto rounds = static_cast<int>(moves / static_cast<double>(steps_.size())) + 1;
    for (int round = 1; round <= rounds; ++round) {
      tick(8 * steps_.size());
      const double beta = first_beta + (last_beta - first_beta) * round / rounds;
      for (const int node : steps_) try_move(node, beta);
    }
    Tree tree;
    for (std::size_t node = 0; node < sets_.size(); ++node) {
      tree.nodes.push_back({{}, children_[node][0], children_[node][1]});
      sets_[node].for_each([&](int index) { tree.nodes.back().indices.push_back(index); });
    }
    return tree;
  }

 private:
  // 2 to the power of the number of indices, put together from the bits of a double.
  static double settings_of(const Set& indices) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + std::min(indices.size(), 1000)) << 52);
  }

  // The time of contracting a with b to make `inner`, and then that with c, in units of one product.
  static double time_of(const Set& a, const Set& b, const Set& inner, const Set& c) {
    constexpr double entry = 2 * seconds_per::tensor_entry / seconds_per::tensor_product;
    return settings_of(a | b) + settings_of(inner | c) + entry * settings_of(inner);
  }

  void try_move(int node, double beta) {
    const std::uint64_t bits = random_.next();
    const std::size_t side = children_[children_[node][bits & 1]][0] >= 0 ? bits & 1 : ~bits & 1;
    const int inner = children_[node][side];
    if (children_[inner][0] < 0) return;
    const Set& stays = sets_[children_[inner][bits >> 1 & 1]];
    int& rises = children_[inner][~bits >> 1 & 1];
    int& sinks = children_[node][1 - side];
    const Set made = (stays | sets_[sinks]) & (sets_[rises] | sets_[node]);
    const double gain = time_of(stays, sets_[rises], sets_[inner], sets_[sinks]) /
                        time_of(stays, sets_[sinks], made, sets_[rises]);
    if (gain < 1 &&
        static_cast<float>(random_.share()) >= std::pow(static_cast<float>(gain), static_cast<float>(beta)))
      return;
    sets_[inner] = made;
    std::swap(rises, sinks);
  }

  std::vector<int> steps_;
  std::vector<Set> sets_;
  std::vector<std::array<int, 2>> children_;
  Random& random_;
};

}  // namespace

Tree annealed(Tree tree, double repeats, double to_beat) {
  constexpr double share_of_time = 0.6;
  constexpr double most_seconds = 8;
  constexpr double hopeless_seconds = 1e6;  // give up on such a tree after a tenth of `most_seconds`
  constexpr double first_moves_per_node = 100;
  int variables = 0;
  for (const Tree::Node& node : tree.nodes)
    variables = std::max(variables, node.indices.empty() ? 0 : node.indices.back() + 1);
  if (variables > Bits<16>::capacity) return tree;
  Random random(0);
  double spent = 0;
  bool starts_hot = true;
  for (double moves = first_moves_per_node * static_cast<double>(tree.nodes.size());; moves *= 1.25) {
    const double seconds = repeats * tree.cost().seconds;
    spent += moves * seconds_per_tree_move;
    if (spent > std::min(most_seconds, share_of_time * std::min(seconds, to_beat)) ||
        (spent > most_seconds / 10 && seconds > std::min(hopeless_seconds, 100 * to_beat)))
      return tree;
    // Runs start from the best tree, and alternate between a high and a low starting temperature.
    const double beta = (starts_hot = !starts_hot) ? 1 : 3;
    Tree other = variables <= Bits<4>::capacity
                     ? TreeAnnealer<Bits<4>>(tree, random).anneal(moves, beta)
                     : TreeAnnealer<Bits<16>>(tree, random).anneal(moves / 2, beta);
    if (repeats * other.cost().seconds < seconds) tree = std::move(other);
  }
}

}  // namespace truce::tree
