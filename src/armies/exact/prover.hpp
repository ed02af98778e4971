// The interface of the exact methods for armies. Each decides whether armies of given sizes fit.
#pragma once

#include <optional>

#include "armies/army_board.hpp"
#include "optimise/objective.hpp"

namespace truce::armies {

/// Returns the method's plan for deciding these sizes, or nothing if it does not apply. There must be two
/// sizes or more, none of them 0, with a sum of at most `army_board.size()`. The board must outlive the plan.
using Prover = std::optional<DecisionPlan>(const ArmyBoard& army_board, const Sizes& sizes);

// Each method has a file of its own, and a row in the table of largest_armies.cpp.
Prover attempt_ferrers;
Prover attempt_crossing;
Prover attempt_flows;
Prover attempt_lines;
Prover attempt_cuts;
Prover attempt_separator;
Prover attempt_sat;
Prover attempt_moves;

/// Receives two armies at peace, of at least the sizes, from any thread. Returns whether it wants more.
using CampSink = std::function<bool(const ArmySquares&)>;
/// Lists camps such that every placement of the sizes lies within a symmetric image of one pair of them, with
/// equal armies in either order. Returns false if the method does not apply, or if the sink stopped it.
bool list_camps_by_crossing(const ArmyBoard& army_board, const Sizes& sizes, const CampSink& sink,
                            const Run& run);

}  // namespace truce::armies
