// The largest armies: constructions, annealing and exact methods, each when it is worth its time.
#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "optimise/armies/standing.hpp"

namespace truce::armies {

struct Request {
  std::string method{};  ///< one to use alone, unless empty
  std::uint64_t seed = 0;
  /// The search ends once the size is known to be below the first of these, or at least the second.
  int wanted_from = -1;
  int wanted_to = std::numeric_limits<int>::max();
  std::vector<Candidate> known{};                    ///< placements from elsewhere
  std::optional<UpperBound> known_upper{};           ///< a bound from elsewhere
  std::function<void(const Standing&)> on_bounds{};  ///< called when they have changed, unless they have met
  std::filesystem::path proof_stem{};  ///< unless empty, SAT is preferred and leaves its proof here
};

std::vector<std::string> method_names();

/// The bounds when they meet, when the request is settled, or when the run stops.
Standing solve(const Arena& arena, const Goal& goal, const Request& request, Run& run);

/// Refutes the size above the upper bound again, by another method if one is worth the wait, and returns its
/// name. Throws Halt if there is none or the run stops, and InternalError if the armies turn out to fit.
std::string confirm(const Arena& arena, const Goal& goal, const UpperBound& upper, Run& run);

}  // namespace truce::armies
