// What an exact method is: it decides whether armies of given sizes fit.
#pragma once

#include <filesystem>

#include <optional>

#include "optimise/armies/arena.hpp"
#include "optimise/objective.hpp"

namespace truce::armies {

/// Returns the method's offer to decide these sizes, or nothing if it does not apply. There must be two sizes
/// or more, none of them 0, with a sum of at most the arena's size. The arena must outlive the attempt.
using Prover = std::optional<Attempt>(const Arena& arena, const Sizes& sizes);

// Each is in a file of its own, and in the table of largest_armies.cpp.
Prover attempt_ferrers;
Prover attempt_crossing;
Prover attempt_lines;
Prover attempt_cuts;
Prover attempt_separator;
Prover attempt_sat;

/// Like `attempt_sat`, but the work is not split into parts. If the armies do not fit, it leaves the formula
/// in `stem`.cnf and the proof in `stem`.drat.
std::optional<Attempt> attempt_sat_with_proof(const Arena& arena, const Sizes& sizes,
                                              const std::filesystem::path& stem);

}  // namespace truce::armies
