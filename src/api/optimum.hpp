// The steps that `max`, `min` and `armies` share: optimise an Objective, check the placement, find a
// certificate, and double-check.
#pragma once

#include "api/certifier.hpp"

namespace truce {

/// How a search ended.
struct Optimum {
  const SearchBounds& searched;
  std::optional<Placement> placement{};  ///< the best, after the checker has accepted it
  std::optional<Bounds> bounds{};        ///< if there is a placement
  bool has_none = false;                 ///< whether it is proved that there is no placement
  std::string why_open{};                ///< if there is none and that is not proved

  Optimum(const Objective& objective, const SearchBounds& reached, const Run& run);
};

/// What differs between the commands.
struct OptimumCommand {
  /// Sets the result's answer. It may do further work, such as a count.
  std::function<void(const Optimum&)> report;
  /// The proof strategies to try if the search left no certificate. The default uses the verifier's formula.
  Certifier::StrategySource strategies{};
  /// Checks any further work for --double-check, and returns what to add to the name of the second method.
  std::function<std::string(Run&)> recheck{};
};

void solve_optimum(Objective& objective, const OptimumCommand& command, const Execution& execution,
                   Certifier& certifier, Run& run, Result& result);

}  // namespace truce
