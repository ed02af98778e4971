// Closed forms and asymptotic bounds for equal armies on the plain n by n board, for every n at once.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "armies/army_board.hpp"
#include "run/run.hpp"

namespace truce::armies {

struct ArmyTheorem {
  Formula formula;                                           ///< gives the largest size in terms of n
  std::function<ArmySquares(const ArmyBoard&, Run&)> build;  ///< places the armies, on a side of 2 or more
  std::string construction;                                  ///< describes what `build` does
  std::vector<std::string> bound;                            ///< paragraphs on why no armies are much larger
};

/// Throws InputError if no theorem covers these armies. The message lists the armies that are covered.
ArmyTheorem theorem_for(const Piece& piece, int armies, const Run& run);

}  // namespace truce::armies
