// A SAT encoding of peaceful armies with symmetry breaking, for any piece and board.
//
// Each square is empty or in one army. Armies have exactly their sizes, which loses nothing, as a larger one
// can be trimmed; the empty squares are counted too, which tells the solver how few there are. No rule here
// assumes that armies are maximal: that would be unsound beside exact sizes.
//
// Of the placements that are alike by symmetry, the formula rules out most, in two steps that do not disturb
// each other. First, the pattern of empty squares must be lexicographically least among its images under the
// board's symmetries. Second, equal armies must first appear in the order of their numbers, which renaming
// them can achieve without changing that pattern. Both steps read the squares from the centre outwards, since
// a choice near the centre constrains the most.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "armies/exact/prover.hpp"
#include "base/sort_by.hpp"
#include "model/symmetry.hpp"
#include "sat/solver.hpp"

namespace truce::armies {
namespace {

// Orders the vertices so that neighbours stay close. The formula counts pieces by adding up runs of this
// order (`Cnf::count`), and the solver learns more from a count over one region than over scattered squares.
std::vector<int> neighbourly_order(const AttackGraph& graph) {
  std::vector<int> order;
  std::vector<double> pull(graph.size());
  while (std::ssize(order) < graph.size()) {
    const auto next = static_cast<int>(std::ranges::max_element(pull) - pull.begin());
    pull[next] = -1e9;
    order.push_back(next);
    for (const int v : graph.neighbours[next]) {
      pull[v] +=
          (1 - 1e-6 * static_cast<double>(order.size())) / static_cast<double>(graph.neighbours[v].size());
    }
  }
  return order;
}

class Encoding {
 public:
  Encoding(const ArmyBoard& army_board, const Sizes& sizes)
      : army_board_(army_board),
        graph_(*army_board.graph),
        sizes_(sizes),
        central_(graph_.size()),
        empty_(cnf_.fresh(graph_.size())) {
    std::ranges::transform(army_board.squares, central_.begin(),
                           [&](int square) { return graph_.vertex_at[square]; });
    sort_by(central_, [&](int v) { return distance_from_centre(army_board.board, graph_.squares[v]); });
    for (std::size_t army = 0; army < sizes.size(); ++army) in_army_.push_back(cnf_.fresh(graph_.size()));
    require_peace();
    require_sizes();
    order_boards();
    order_armies();
  }

  [[nodiscard]] const sat::Cnf& cnf() const { return cnf_; }
  [[nodiscard]] sat::Literals splitters() const { return in_order(empty_, central_); }

  [[nodiscard]] std::optional<ArmySquares> camps(const std::optional<sat::Model>& model) const {
    if (!model) return std::nullopt;
    ArmySquares result(sizes_.size());
    for (std::size_t army = 0; army < sizes_.size(); ++army) {
      for (int v = 0; v < graph_.size(); ++v) {
        if ((*model)[in_army_[army][v]]) result[army].push_back(graph_.squares[v]);
      }
    }
    return result;
  }

 private:
  static sat::Literals in_order(const sat::Literals& literals, std::vector<int> order) {
    for (int& v : order) v = literals[v];
    return order;
  }

  void require_peace() {
    for (int v = 0; v < graph_.size(); ++v) {
      sat::Literals states{empty_[v]};
      for (const sat::Literals& army : in_army_) states.push_back(army[v]);
      cnf_.add(states);
      cnf_.at_most_one(states);
      for (const int other :
           conflicts_of(army_board_.board, graph_.squares[v], army_board_.leaps, army_board_.leaps)) {
        const int u = graph_.vertex_at[other];
        for (const sat::Literals& army : in_army_) cnf_.add({-army[v], army[u], empty_[u]});
      }
    }
    for (const LineFamily& family : army_board_.families) {
      std::vector<sat::Literals> holders;
      for (int line = 0; line < family.lines; ++line) {
        holders.push_back(cnf_.fresh(sizes_.size()));
        cnf_.at_most_one(holders.back());
      }
      for (int v = 0; v < graph_.size(); ++v) {
        for (std::size_t army = 0; army < sizes_.size(); ++army) {
          cnf_.add({-in_army_[army][v], holders[family.line_at[graph_.squares[v]]][army]});
        }
      }
    }
  }

  void require_sizes() {
    std::vector<int> order = neighbourly_order(graph_);
    if (!army_board_.families.empty()) {
      std::ranges::sort(
          order, {}, [&](int v) { return std::pair(army_board_.families[0].line_at[graph_.squares[v]], v); });
    }
    for (std::size_t army = 0; army < sizes_.size(); ++army)
      cnf_.exactly(in_order(in_army_[army], order), sizes_[army]);
    cnf_.exactly(in_order(empty_, order), graph_.size() - std::accumulate(sizes_.begin(), sizes_.end(), 0));
  }

  void order_boards() {
    const Group group = symmetries_of(army_board_.board, {army_board_.piece}, Among::few);
    for (const Symmetry& symmetry : group.members()) {
      std::vector<int> images = central_;
      for (int& v : images) v = graph_.vertex_at[apply(symmetry, army_board_.board, graph_.squares[v])];
      cnf_.lexicographic(in_order(empty_, central_), in_order(empty_, images));
    }
  }

  void order_armies() {
    for (std::size_t army = 0; army < sizes_.size(); ++army) {
      const auto twin =
          std::find(sizes_.begin() + static_cast<std::ptrdiff_t>(army) + 1, sizes_.end(), sizes_[army]);
      if (twin == sizes_.end()) continue;
      int seen = cnf_.fresh();  // whether the army is on an earlier square
      cnf_.add({-seen});
      for (const int v : central_) {
        const int seen_next = cnf_.fresh();
        cnf_.add({-in_army_[twin - sizes_.begin()][v], seen});
        cnf_.add({-seen_next, seen, in_army_[army][v]});
        cnf_.add({seen_next, -seen});
        cnf_.add({seen_next, -in_army_[army][v]});
        seen = seen_next;
      }
    }
  }

  const ArmyBoard& army_board_;
  const AttackGraph& graph_;
  Sizes sizes_;
  sat::Cnf cnf_;
  std::vector<int> central_;
  sat::Literals empty_;
  std::vector<sat::Literals> in_army_;
};

// This is only a guess from the size of the board. A narrow board is much easier.
std::optional<double> guess_seconds(const ArmyBoard& army_board) {
  constexpr int most_vertices = 1000;
  if (!army_board.graph || army_board.size() > most_vertices) return std::nullopt;
  const auto side = static_cast<double>(std::min(army_board.board.rows, army_board.board.columns));
  return seconds_per::sat_call * std::exp(side * std::sqrt(army_board.size()) / 6);
}

}  // namespace

std::optional<DecisionPlan> attempt_sat(const ArmyBoard& army_board, const Sizes& sizes) {
  const std::optional<double> seconds = guess_seconds(army_board);
  if (!seconds) return std::nullopt;
  return DecisionPlan{{*seconds, 0, true}, [&army_board, sizes](Run& run) {
                        const Encoding encoding(army_board, sizes);
                        return encoding.camps(sat::solve(encoding.cnf(), encoding.splitters(), run));
                      }};
}

}  // namespace truce::armies
