// What an exact method is: it decides whether armies of given sizes fit.
#pragma once

#include <filesystem>

#include <optional>

#include "optimise/armies/arena.hpp"
#include "optimise/objective.hpp"

namespace truce::armies {

/// Nothing if the method does not apply. There are two sizes or more, none of them 0, and their sum is at
/// most the size of the arena, which must outlive the attempt.
using Prover = std::optional<Attempt>(const Arena& arena, const Sizes& sizes);

// Each is in a file of its own, and in the table of largest_armies.cpp.
Prover attempt_ferrers;
Prover attempt_crossing;
Prover attempt_lines;
Prover attempt_cuts;
Prover attempt_separator;
Prover attempt_sat;

/// SAT in one part, which leaves a refutation in `stem`.cnf and `stem`.drat.
std::optional<Attempt> attempt_sat_with_proof(const Arena& arena, const Sizes& sizes,
                                              const std::filesystem::path& stem);

}  // namespace truce::armies
