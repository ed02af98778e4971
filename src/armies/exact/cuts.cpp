// Branch and bound with a Lagrangian minimum-cut bound, for two armies of a piece of short range.
//
// A strand (strands.hpp) is a path of squares that each attack the next. One family of strands runs across
// the board, and another down it. A strand is either whole, which means that one army fills it, or broken by
// an empty square. The search branches on each strand in turn, assuming that it is the first army's, the
// second's, or broken.
//
// The strands of a family share no square, so if they outnumber the squares that may be empty, one of them is
// whole. A whole strand of each family makes a cross, and the bound (`CutBound`) nearly always shows that no
// other army fits beside it. So the number of cases is about the product of the families' sizes. After the
// strands the search decides single squares, which makes it complete on any board.

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <vector>

#include "armies/exact/prover.hpp"
#include "armies/exact/strands.hpp"
#include "base/flow.hpp"
#include "optimise/evidence_words.hpp"
#include "run/parts.hpp"
#include "run/proof_log.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_cut_step = 3e-8;  // times the squares to the power 1.5, for eight moves

// What stands on a strand. A strand is connected, so one army fills it unless an empty square breaks it.
enum class Fate : std::uint8_t { first, second, broken };

struct Assumption {
  const Strand* strand;
  Fate fate;
  double toll = 0.3;
};

// The placements that meet some assumptions.
struct Case {
  std::vector<Assumption> assumptions{};
  double reward = 0;  // for a piece of the second army, or if negative, of the first

  // The rewards and tolls, as a leaf of a certificate.
  [[nodiscard]] std::string words() const;
};

// A lower bound on the empty squares between two armies, given assumptions about some strands. It is a
// Lagrangian relaxation, whose multipliers are a reward for each army and a toll for each broken strand.
//
// Take a placement with e empty squares, whose armies have at least their sizes. For any rewards and tolls
// that are not negative, e is at least
//     e + sum over the armies of reward * (size - its pieces)
//       + sum over the broken strands of toll * (1 - its empty squares).
// This holds because no term of either sum is positive. The expression is a constant, plus a cost for each
// square that depends only on what stands there. So its least value over all peaceful placements, of any
// sizes, is a minimum cut in a flow network. Floating point is used only to pick rewards and tolls that make
// the bound large, and the cut is found in whole numbers.
class CutBound {
 public:
  struct Outcome {
    bool is_refuted = false;
    std::optional<ArmySquares> camps{};  // if a cut happened to leave armies that are large enough
  };

  CutBound(const AttackGraph& graph, const Sizes& sizes);

  // Tries to rule out the case. The best reward and tolls that were found are left in `tested`, so that
  // narrower cases can start from them.
  Outcome test(Case& tested);

 private:
  double cut(const Case& tested);
  [[nodiscard]] std::vector<double> slopes(const Case& tested) const;
  [[nodiscard]] long pieces(Fate army) const;

  struct Arcs {
    int first, empty, second;  // the arc that is cut for each thing that may stand on a vertex
  };

  const AttackGraph& graph_;
  Sizes sizes_;
  int spare_;  // squares that may be empty
  double reward_scale_;
  FlowNetwork network_;
  std::vector<Arcs> arcs_;
  std::vector<Fate> fates_;  // of each vertex, in the last cut
};

constexpr long cost_unit = 1 << 16;         // the cost of an empty square
constexpr double largest_multiplier = 100;  // keeps every finite cut far below an unlimited one
constexpr int most_steps = 40;

long in_units(double cost) {
  return std::lround(cost * cost_unit);
}

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

std::string Case::words() const {
  std::string text =
      fmt::format("cut {} {}", in_units(std::max(0.0, -reward)), in_units(std::max(0.0, reward)));
  for (const Assumption& each : assumptions) {
    if (each.fate == Fate::broken) text += fmt::format(" {}", in_units(each.toll));
  }
  return text + '\n';
}

// Builds a network in which each cut is a peaceful placement. Vertex v of the attack graph becomes an
// entrance 2v and an exit 2v + 1. A piece of the second army has both on the source's side of the cut, and a
// piece of the first has both on the sink's. An empty square has its entrance on the source's side and its
// exit on the sink's. The arcs for attacks have unlimited capacity, so no minimum cut lets enemies attack.
CutBound::CutBound(const AttackGraph& graph, const Sizes& sizes)
    : graph_(graph),
      sizes_(sizes),
      spare_(graph.size() - sizes[0] - sizes[1]),
      reward_scale_(std::sqrt(graph.size())),
      network_(2 * graph.size() + 2),
      fates_(graph.size()) {
  const int source = 2 * graph.size();
  for (int v = 0; v < graph.size(); ++v) {
    arcs_.push_back({network_.add_arc(source, 2 * v), network_.add_arc(2 * v, 2 * v + 1),
                     network_.add_arc(2 * v + 1, source + 1)});
    for (const int neighbour : graph.neighbours[v]) network_.add_arc(2 * v + 1, 2 * neighbour);
  }
}

// Subgradient ascent on the reward and the tolls. The length of a step is in proportion to what the bound
// still lacks (Polyak's rule), and its direction is turned so as not to undo the last step (Camerini, Fratta
// and Maffioli, 1975).
CutBound::Outcome CutBound::test(Case& tested) {
  Case trial = tested;
  std::vector<double> direction(trial.assumptions.size() + 1);
  double best = std::numeric_limits<double>::lowest();
  double step_scale = 1;
  for (int step = 0, failures = 0; step < most_steps; ++step) {
    const double bound = cut(trial);
    if (bound > spare_) {
      tested = trial;
      return {.is_refuted = true};
    }
    if (pieces(Fate::first) >= sizes_[0] && pieces(Fate::second) >= sizes_[1]) {
      ArmySquares camps(3);
      for (int v = 0; v < graph_.size(); ++v) camps[static_cast<int>(fates_[v])].push_back(graph_.squares[v]);
      camps.pop_back();
      return {.camps = std::move(camps)};
    }
    if (bound > best) tested = trial;
    failures = bound > best ? 0 : failures + 1;
    best = std::max(best, bound);
    if (failures % 5 == 4) step_scale *= 0.7;

    const std::vector<double> slope = slopes(trial);
    const double along = dot(slope, direction);
    const double kept = along < 0 ? -1.5 * along / dot(direction, direction) : 0;
    for (std::size_t i = 0; i < slope.size(); ++i) direction[i] = slope[i] + kept * direction[i];
    if (dot(direction, direction) < 1e-9) break;
    const double length = step_scale * (spare_ + 1 - bound) / dot(direction, direction);
    for (std::size_t i = 0; i < trial.assumptions.size(); ++i) {
      double& toll = trial.assumptions[i].toll;
      toll = std::clamp(toll + length * direction[i], 0.0, largest_multiplier);
    }
    trial.reward = std::clamp(trial.reward + length * direction.back() / reward_scale_, -largest_multiplier,
                              largest_multiplier);
  }
  return {};
}

// Both rewards are added to the cost of every square, so that only an empty one can cost less than nothing.
// Such a square is then counted as empty whatever the cut, which keeps the peace and can only lower the sum.
// The bound is a whole number of units below 2^53, so the double holds it exactly.
double CutBound::cut(const Case& tested) {
  const long first_reward = in_units(std::max(0.0, -tested.reward));
  const long second_reward = in_units(std::max(0.0, tested.reward));
  long sum = first_reward * (sizes_[0] - graph_.size()) + second_reward * (sizes_[1] - graph_.size());
  std::vector<long> empty_costs(graph_.size(), cost_unit + first_reward + second_reward);
  for (const Arcs& arcs : arcs_) {
    network_.set_capacity(arcs.first, second_reward);
    network_.set_capacity(arcs.second, first_reward);
  }
  for (const auto& [strand, fate, toll] : tested.assumptions) {
    if (fate != Fate::broken) continue;
    assert(toll >= 0);
    sum += in_units(toll);
    for (const int v : *strand) empty_costs[v] -= in_units(toll);
  }
  for (const auto& [strand, fate, toll] : tested.assumptions) {
    if (fate == Fate::broken) continue;
    for (const int v : *strand) {
      empty_costs[v] = FlowNetwork::unlimited;
      network_.set_capacity(fate == Fate::first ? arcs_[v].second : arcs_[v].first, FlowNetwork::unlimited);
    }
  }
  for (int v = 0; v < graph_.size(); ++v) {
    sum += std::min(0L, empty_costs[v]);
    network_.set_capacity(arcs_[v].empty, std::max(0L, empty_costs[v]));
  }

  sum += network_.largest_flow(2 * graph_.size(), 2 * graph_.size() + 1);
  for (int v = 0; v < graph_.size(); ++v) {
    fates_[v] = empty_costs[v] < 0                   ? Fate::broken
                : !network_.is_with_source(2 * v)    ? Fate::first
                : network_.is_with_source(2 * v + 1) ? Fate::second
                                                     : Fate::broken;
  }
  return static_cast<double>(sum) / cost_unit;
}

// The subgradient: how the last cut's bound changes with each toll, and then with the reward.
std::vector<double> CutBound::slopes(const Case& tested) const {
  std::vector<double> result;
  for (const auto& [strand, fate, toll] : tested.assumptions) {
    const long empty = std::ranges::count(*strand, Fate::broken, [&](int v) { return fates_[v]; });
    result.push_back(fate != Fate::broken || (toll == 0 && empty > 1) ? 0 : static_cast<double>(1 - empty));
  }
  const long first_lacks = sizes_[0] - pieces(Fate::first);
  const long second_lacks = sizes_[1] - pieces(Fate::second);
  const bool rewards_second = tested.reward == 0 ? second_lacks > first_lacks : tested.reward > 0;
  result.push_back(static_cast<double>(rewards_second ? second_lacks : -first_lacks) / reward_scale_);
  return result;
}

long CutBound::pieces(Fate army) const {
  return std::ranges::count(fates_, army);
}

class StrandSearch {
 public:
  StrandSearch(const ArmyBoard& army_board, const Sizes& sizes)
      : army_board_(army_board), sizes_(sizes), spare_(army_board.size() - sizes[0] - sizes[1]) {
    std::ranges::move(strands_of(army_board), families_.begin());
    for (const int square : army_board.squares)
      families_[singles].push_back({army_board.graph->vertex_at[square]});
  }

  [[nodiscard]] double seconds() const {
    const double cut = seconds_per_cut_step * std::pow(army_board_.size(), 1.5) *
                       degree_bound(army_board_.board, army_board_.piece) / 8;
    const auto is_long = [&](const Strand& strand) {
      return std::ssize(strand) * spare_ * 4 >= army_board_.size();
    };
    const bool has_cross = std::ranges::count_if(families_[0], is_long) > spare_ &&
                           std::ranges::count_if(families_[1], is_long) > spare_;
    const double cases =
        has_cross ? 10.0 * (spare_ + 1) * (spare_ + 1) : std::pow(3, std::min(spare_ + 5, 100));
    return cut * cases;
  }

  // Part i has the cases in which the first whole strand is the one in place i.
  std::optional<ArmySquares> decide(Run& run) const {
    std::vector<Node> parts;
    for (std::vector<Node> rest{root()}; !rest.empty();) {
      std::vector<Node> children = children_of(rest.back());
      std::erase_if(children, [&](const Node& child) { return overbroken_family(child).has_value(); });
      rest.clear();
      for (Node& child : children) (child.whole == PerFamily{} ? rest : parts).push_back(std::move(child));
    }
    return first_witness(run, army_board_.job("cuts", sizes_), parts.size(),
                         [&](const SearchPart& part) { return search(parts[part.index], part, run); });
  }

  // Writes the search tree as a certificate. The first army must be the smaller.
  bool write(std::ostream& out, Run& run) const {
    constexpr std::size_t parts = 256;
    assert(sizes_[0] <= sizes_[1]);
    std::vector<CutBound> bounds(run.threads(), CutBound(*army_board_.graph, sizes_));
    const auto expand = [&](Node node, std::string& text, auto emit, int worker) {
      run.poll();
      const CutBound::Outcome outcome = test(node, bounds[worker]);
      if (outcome.camps) return true;
      const std::vector<Node> children = outcome.is_refuted ? std::vector<Node>() : children_of(node);
      if (children.empty()) {
        text += (outcome.is_refuted ? node : with_an_army_short(node)).words();
        return false;
      }
      std::vector<int> path = *children[0].assumptions.back().strand;
      for (int& vertex : path) vertex = army_board_.graph->squares[vertex];
      text += "path " + list_of(path) + '\n';
      std::for_each(children.rbegin(), children.rend(), emit);
      return false;
    };
    return write_tree(root(), parts, expand, out, run);
  }

 private:
  static constexpr int singles = 2;
  using PerFamily = std::array<int, singles + 1>;  // for each family

  struct Node : Case {
    PerFamily whole{};
    PerFamily broken{};
  };

  [[nodiscard]] Node root() const {
    Node node;
    node.reward = 2 / std::sqrt(army_board_.size());  // about the border of half a board, over its area
    return node;
  }

  // Returns a family that has more broken strands than there may be empty squares, if there is one.
  [[nodiscard]] std::optional<int> overbroken_family(const Node& node) const {
    const auto* most = std::ranges::max_element(node.broken);
    return *most > spare_ ? std::optional<int>(most - node.broken.begin()) : std::nullopt;
  }

  // Puts this toll on the strands of one family, and none on the others.
  void set_tolls(Node& node, int family, double toll) const {
    const std::vector<Strand>& strands = families_[family];
    for (Assumption& each : node.assumptions)
      each.toll =
          std::ranges::any_of(strands, [&](const Strand& own) { return &own == each.strand; }) ? toll : 0;
  }

  CutBound::Outcome test(Node& node, CutBound& bound) const {
    if (const std::optional<int> family = overbroken_family(node)) {
      node.reward = 0;
      set_tolls(node, *family, 1);
      return {.is_refuted = true};
    }
    // One strand alone is too thin to hold an army back.
    return node.whole[1] > 0 || !has_undecided(node, 1) ? bound.test(node) : CutBound::Outcome{};
  }

  // Once every square is decided, some army is too small. A reward of more than all the spare squares for
  // each piece that it lacks shows that, with tolls that keep it off the empty squares.
  [[nodiscard]] Node with_an_army_short(Node node) const {
    const auto last = node.assumptions.end() - army_board_.size();
    const long first_pieces = std::count_if(last, node.assumptions.end(),
                                            [](const Assumption& each) { return each.fate == Fate::first; });
    node.reward = (first_pieces < sizes_[0] ? -1 : 1) * (spare_ + 1);
    set_tolls(node, singles, spare_ + 2);
    return node;
  }

  [[nodiscard]] std::optional<ArmySquares> search(const Node& root, const SearchPart& part,
                                                  const Run& run) const {
    CutBound bound(*army_board_.graph, sizes_);
    for (std::vector<Node> stack{root}; !stack.empty() && !part.is_cancelled();) {
      run.poll();
      Node node = std::move(stack.back());
      stack.pop_back();
      CutBound::Outcome outcome = test(node, bound);
      if (outcome.camps) return std::move(outcome.camps);
      if (outcome.is_refuted) continue;
      std::vector<Node> children = children_of(node);
      std::move(children.rbegin(), children.rend(), std::back_inserter(stack));
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has_undecided(const Node& node, int family) const {
    return node.whole[family] + node.broken[family] < std::ssize(families_[family]);
  }

  // A node without children has every square decided. If its armies are large enough, its cut gave every
  // piece to its own army and no empty square to either, or else found other armies that are large enough.
  [[nodiscard]] std::vector<Node> children_of(const Node& node) const {
    int family = node.whole[0] <= node.whole[1] ? 0 : 1;
    if (!has_undecided(node, family)) family = has_undecided(node, 1 - family) ? 1 - family : singles;
    if (!has_undecided(node, family)) return {};
    const Strand& strand = families_[family][node.whole[family] + node.broken[family]];
    std::vector<Node> children;
    for (const Fate fate : {Fate::first, Fate::second, Fate::broken}) {
      if (fate == Fate::second && sizes_[0] == sizes_[1] && node.whole == PerFamily{})
        continue;  // by symmetry
      Node& child = children.emplace_back(node);
      child.assumptions.push_back({&strand, fate});
      ++(fate == Fate::broken ? child.broken : child.whole)[family];
    }
    return children;
  }

  const ArmyBoard& army_board_;
  Sizes sizes_;
  int spare_;  // squares that may be empty
  std::array<std::vector<Strand>, singles + 1> families_;
};

}  // namespace

std::optional<DecisionPlan> attempt_cuts(const ArmyBoard& army_board, const Sizes& sizes) {
  constexpr int most_vertices = 5000;
  constexpr int most_spare = 1000;  // the list of parts grows as the square of this
  if (sizes.size() != 2 || !army_board.graph || !army_board.piece.is_short_range() ||
      army_board.size() > most_vertices || army_board.size() - sizes[0] - sizes[1] > most_spare)
    return std::nullopt;
  const auto search = std::make_shared<StrandSearch>(army_board, sizes);
  const auto write = [&army_board, sizes](std::ostream& out, Run& run) {
    return StrandSearch(army_board, {std::ranges::min(sizes), std::ranges::max(sizes)}).write(out, run);
  };
  return DecisionPlan{
      {search->seconds()}, [search](Run& run) { return search->decide(run); }, {}, Evidence{"cuts", write}};
}

}  // namespace truce::armies
