// What an exact method is: it decides whether armies of given sizes fit.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "optimise/armies/arena.hpp"
#include "run/run.hpp"

namespace truce::armies {

struct Attempt {
  double seconds = 0;  ///< a rough estimate, for one thread
  /// Camps of at least the sizes, or nothing if there are none. Throws Halt if the run stops first.
  std::function<std::optional<ArmySquares>(Run&)> decide;
  std::string method{};  ///< filled in by `quickest_attempt`
};

/// Nothing if the method does not apply. There are two sizes or more, none of them 0, and their sum is at
/// most the size of the arena, which must outlive the attempt.
using Prover = std::optional<Attempt>(const Arena& arena, const Sizes& sizes);

// Each is in the file of its name.
Prover attempt_ferrers;
Prover attempt_crossing;
Prover attempt_lines;
Prover attempt_cuts;
Prover attempt_separator;
Prover attempt_sat;

std::vector<std::string> prover_names();

/// The attempt of the prover that expects to be quickest, of those that apply and may be used.
std::optional<Attempt> quickest_attempt(const Arena& arena, const Sizes& sizes,
                                        const std::function<bool(std::string_view)>& may_use);

/// SAT in one part, which leaves a refutation in `stem`.cnf and `stem`.drat.
std::optional<Attempt> attempt_sat_with_proof(const Arena& arena, const Sizes& sizes,
                                              const std::filesystem::path& stem);

}  // namespace truce::armies
