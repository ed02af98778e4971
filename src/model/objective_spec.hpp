// The objective of an optimisation: what is measured, and whether it is maximised or minimised.
#pragma once

#include <vector>

namespace truce {

enum class Sense { most, least };

enum class Measure {
  pieces,  ///< the new pieces of one open group
  weight,  ///< the sum of the weights under all the pieces
  unattacked,
  attacks,
  nothing,   ///< any placement will do
  sentence,  ///< the subjects for which the last rule with a tally is true
};

struct ObjectiveSpec {
  Sense sense = Sense::most;
  Measure measure = Measure::pieces;
  /// These groups may have any size, but all the same one. The others have the sizes of the problem.
  std::vector<int> open_groups{};
};

}  // namespace truce
