// Simulated annealing on the assignment of squares to armies. Most steps pick an empty square, since those
// lie between the armies, where the gains are. The rest pick any square, so that a piece with no neighbours
// can change sides.

#include <array>
#include <bit>
#include <cassert>
#include <span>
#include <utility>

#include "armies/lower/anneal.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_square_recoloured = 3e-8;
constexpr double seconds_per_conflict_evicted = 2e-9;

class SquareAnnealer {
 public:
  explicit SquareAnnealer(Pass& pass)
      : pass_(pass), colouring_(pass), empties_(pass.army_board.board.size()) {
    assert(pass.goal.armies() <= most_armies);  // `step` keeps a set of armies in one word
    const AttackGraph& graph = *pass.army_board.graph;
    for (int square = 0; square < pass.army_board.board.size(); ++square) {
      starts_.push_back(static_cast<int>(conflicts_.size()));
      if (graph.vertex_at[square] < 0) continue;
      for (const int vertex : graph.neighbours[graph.vertex_at[square]])
        conflicts_.push_back(graph.squares[vertex]);
      if (colouring_[square] == Colouring::empty) empties_.add(square);
    }
    starts_.push_back(static_cast<int>(conflicts_.size()));
  }

  ArmySquares run(const Run& run) {
    const double degree = static_cast<double>(conflicts_.size()) / pass_.army_board.size();
    cool(pass_, pass_.work / (seconds_per_square_recoloured + seconds_per_conflict_evicted * degree),
         colouring_, run, [&](double temperature) { step(temperature); });
    return colouring_.best();
  }

 private:
  void step(double temperature) {
    Random& random = pass_.random;
    const bool anywhere = empties_.empty() || random.pick(4) == 0;
    const int square =
        anywhere ? pass_.army_board.squares[random.pick(pass_.army_board.size())] : empties_.any(random);
    const std::span<const int> conflicts(conflicts_.data() + starts_[square],
                                         conflicts_.data() + starts_[square + 1]);
    const int old = colouring_[square];
    int army = conflicts.empty() || anywhere ? Colouring::empty
                                             : colouring_[conflicts[random.pick(conflicts.size())]];
    if (army == Colouring::empty) army = random.pick(pass_.goal.armies());
    if (army == old) return;

    std::uint64_t losers = 0;
    const auto lose = [&](int colour) {
      ++losses_[colour + 1];
      losers |= colour == Colouring::empty ? 0 : 1ULL << colour;
    };
    lose(old);
    for (const int other : conflicts) lose(colouring_[other]);
    double gain = colouring_.gain(army, 1);
    for (losses_[0] = 0; losers != 0; losers &= losers - 1) {
      const int loser = std::countr_zero(losers);
      const int loss = std::exchange(losses_[loser + 1], 0);
      if (loser != army) gain += colouring_.gain(loser, -loss);
    }
    if (!accepts(gain, temperature, random)) return;

    for (const int other : conflicts) {
      if (colouring_[other] == Colouring::empty || colouring_[other] == army) continue;
      colouring_.set(other, Colouring::empty);
      empties_.add(other);
    }
    if (old == Colouring::empty) empties_.remove(square);
    colouring_.set(square, army);
    colouring_.note();
  }

  Pass& pass_;
  Colouring colouring_;
  IndexSet empties_;
  std::vector<int> starts_;  // where each square's conflicts start in `conflicts_`
  std::vector<int> conflicts_;
  std::array<int, most_armies + 1> losses_{};  // the pieces lost, at colour + 1; all 0 between steps
};

}  // namespace

ArmySquares anneal_squares(Pass pass, const Run& run) {
  return SquareAnnealer(pass).run(run);
}

}  // namespace truce::armies
