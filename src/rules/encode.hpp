// From a problem to conditions (pb/formula.hpp).
#pragma once

#include "model/objective_spec.hpp"
#include "model/problem.hpp"
#include "pb/formula.hpp"
#include "run/run.hpp"

namespace truce {

struct EncodedProblem {
  pb::PbFormula formula;
  /// For the measures `unattacked` and `attacks`, as many of these are true as the placement measures. They
  /// may repeat, and may be constants.
  std::vector<pb::Term> measured;
};

/// About the number of terms in the conditions of a simple rule on this board.
double length_bound(const Problem& problem);

/// Whether the board is small enough to try lowering the problem.
bool may_encode(const Problem& problem);
/// Throws Halt unless it is.
void require_encodable(const Problem& problem);

/// About the seconds that it takes to encode the problem and to plan the general engines on it.
double encoding_seconds(const Problem& problem);
/// Whether that is worth doing when there is already an offer of these seconds, which are infinite if there
/// is none.
bool is_worth_encoding(const Problem& problem, double to_beat, const Run& run);

/// The conditions of the problem's rules and symmetry. They say nothing of sizes or weights. Throws Halt if
/// they would be too long. If `squares` is given, only the conditions about those are stated.
EncodedProblem encode(const Problem& problem, Measure measure = Measure::pieces,
                      const std::optional<std::vector<int>>& squares = {});

/// Adds the sizes that the problem wants.
pb::PbFormula with_sizes(pb::PbFormula formula, const Problem& problem);

}  // namespace truce
