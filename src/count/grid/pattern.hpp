// Theorems that the count of given pieces is a quasi-polynomial in the sides of an empty rectangle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/problem_forms.hpp"

namespace truce {

/// Which sides of the board vary. The others stay as the problem has them.
enum class GrowingSides { rows, columns, both, square };

/// Once every varying side is at least `least_side`, the count is a polynomial in those sides for each
/// choice of their residues modulo `period`.
struct Pattern {
  int degree = 0;  ///< at most, in each varying side; for a square board, in its one side
  int period = 1;
  long least_side = 0;
  std::string argument;  ///< why the pattern holds, as a clause to be shown to the user
};

/// The argument for pieces of short range, which holds on other shapes too.
std::string clusters_argument(long pieces);

/// The pattern, if one is proved. A `patient` caller will wait some seconds for the proof.
std::optional<Pattern> pattern_of(const GridProblem& problem, GrowingSides growth, bool patient);

}  // namespace truce
