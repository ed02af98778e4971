// The placements themselves, without the fixed pieces. A labelled group is in the order of its labels.
#pragma once

#include <functional>

#include "count/burnside.hpp"

namespace truce {

/// Returns whether to go on.
using PlacementSink = std::function<bool(const Placement&)>;

/// Gives each placement once, or one of each class. Memory grows only with those that were found out of
/// order.
/// If the sink will take only a few, `most_wanted` may save building the board's graph.
void list_placements(const Query& query, const Run& run, const PlacementSink& sink,
                     long most_wanted = std::numeric_limits<long>::max());

/// Gives independent draws, each exactly uniform, for as long as the sink asks; none if there is no
/// placement. The seed alone decides them.
void draw_placements(const Query& query, std::uint64_t seed, Planner& planner, Run& run,
                     const PlacementSink& sink);

/// The members of the placement's class that have the required symmetry, sorted. The first stands for all.
std::vector<Placement> class_of(const Query& query, const std::vector<Symmetry>& symmetries,
                                const Placement& placement);

/// Throws Declined if the problem's site graph is too large to build.
void require_listable(const PairProblem& problem);

}  // namespace truce
