// Chooses prices for five or more equal armies of bishops on one square board, and keeps the evidence for
// their bound.
#pragma once

#include "armies/army_board.hpp"
#include "optimise/evidence.hpp"

namespace truce::armies {

class Pricing {
 public:
  /// Lowers the upper bound, if the question suits. The lower bound should be the staircase's. It may take
  /// seconds.
  void apply(const ArmyBoard& army_board, const Goal& goal, SearchBounds& bounds, const Run& run);
  [[nodiscard]] std::optional<Evidence> evidence_against(long size) const {
    return size >= refuted_ ? evidence_ : std::nullopt;
  }

 private:
  void on_the_board(long side, int armies, SearchBounds& bounds, const Run& run);
  void on_triangles(long side, int armies, SearchBounds& bounds, const Run& run);
  void refute(long size, Evidence evidence, SearchBounds& bounds);

  long refuted_ = 0;
  std::optional<Evidence> evidence_;
};

}  // namespace truce::armies
