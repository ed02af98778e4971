// From a problem to conditions (pb/conditions.hpp).
#pragma once

#include "model/aim.hpp"
#include "model/problem.hpp"
#include "pb/conditions.hpp"
#include "run/run.hpp"

namespace truce {

struct Lowered {
  conditions::Conditions conditions;
  /// For the measures `unattacked` and `attacks`, as many of these are true as the placement measures. They
  /// may repeat, and may be constants.
  std::vector<conditions::Term> measured;
};

/// About the number of terms in the conditions of a simple rule on this board.
double length_bound(const Problem& problem);

/// Whether the board is small enough to try lowering the problem.
bool may_lower(const Problem& problem);
/// Throws Halt unless it is.
void require_lowerable(const Problem& problem);

/// About the seconds that it takes to encode the problem and to plan the general engines on it.
double encoding_seconds(const Problem& problem);
/// Whether that is worth doing when there is already an offer of these seconds, which are infinite if there
/// is none.
bool is_worth_encoding(const Problem& problem, double to_beat, const Run& run);

/// The conditions of the problem's rules and symmetry. They say nothing of sizes or weights. Throws Halt if
/// they would be too long. If `squares` is given, only the conditions about those are stated.
Lowered lower(const Problem& problem, Measure measure = Measure::pieces,
              const std::optional<std::vector<int>>& squares = {});

/// Adds the sizes that the problem wants.
conditions::Conditions with_sizes(conditions::Conditions conditions, const Problem& problem);

}  // namespace truce
