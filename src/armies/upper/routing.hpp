// A multicommodity flow bound on armies of any leaper or rider on any board, by Theorem 5 of docs/proofs.md.
//
// Every square sends one unit to each of a number of nearby squares, along paths of attacks. The load of a
// square is the number of units that enter it. A unit can leave an army only through an empty square, so the
// empty squares must carry all the units that pieces send beyond their own armies. If no load is large, that
// takes many empty squares.
//
// Round after round, each square sends its units again by the paths that are least loaded so far. The loads
// are summed in whole numbers, so floating point only picks the paths. Squares that the board's symmetries
// carry to each other form an orbit, and a round costs one search of the graph for each orbit.
#pragma once

#include <vector>

#include "armies/army_board.hpp"
#include "base/random.hpp"
#include "optimise/evidence.hpp"

namespace truce::armies {

class Routing {
 public:
  /// Each square sends to `reach` squares, or to its whole component. The attack graph must be present.
  Routing(const ArmyBoard& army_board, int reach);

  /// Adds a round that evens out the loads of the `empty` most loaded squares. It may throw Halt, and then
  /// adds none. The paths are written to `trees`, in the form of a certificate.
  void add_round(int empty, std::ostream* trees = nullptr);
  [[nodiscard]] int rounds() const { return static_cast<int>(empties_.size()); }
  /// Returns the rounds so far as evidence. Their paths are not stored, so writing them repeats the rounds.
  [[nodiscard]] Evidence evidence() const;

  /// Returns the least size of the open armies, from `from` to `to`, that the loads rule out. No larger size
  /// fits either. Returns `to` + 1 if they rule out none.
  [[nodiscard]] int first_refuted(const Goal& goal, int from, int to) const;
  /// What the empty squares can carry, as a share of what they must carry. Below 1, these armies do not fit.
  [[nodiscard]] double slack(const Sizes& sizes) const;

 private:
  struct Balance {
    Wide carried;
    Wide sent;
  };

  [[nodiscard]] Balance balance(const Sizes& sizes, const std::vector<Wide>& heaviest) const;
  [[nodiscard]] std::vector<Wide> sums_of_heaviest() const;
  void set_tolls(const std::vector<long>& loads, int empty);
  void send_from(int orbit, long times, std::vector<long>& loads, std::ostream* trees);
  [[nodiscard]] std::string words_for(long weight, const std::vector<int>& reached,
                                      const std::vector<int>& parent) const;

  const ArmyBoard& army_board_;
  const Graph& graph_;
  int reach_;
  int least_reached_;
  int symmetries_;
  std::vector<int> orbit_of_;  // the orbit of each vertex
  std::vector<std::vector<int>> orbits_;
  std::vector<long> loads_;   // on one vertex of each orbit
  long units_ = 0;            // the units that each vertex has sent to each that it reaches
  std::vector<int> empties_;  // the argument `empty` of each round
  Random random_{0};
  std::vector<float> tolls_;  // for entering a vertex of each orbit
};

}  // namespace truce::armies
