// Enumeration and uniform sampling of placements. A placement leaves out the fixed pieces. If pieces are
// labelled, the squares of each group come in the order of their labels.
#pragma once

#include <functional>

#include "count/burnside.hpp"

namespace truce {

/// Receives a placement, and returns whether it wants another.
using PlacementSink = std::function<bool(const Placement&)>;

/// Gives the sink each placement once or, for a query up to symmetry, one from each class. Only placements
/// that are met early, while a second search helps the ordered one, are kept in memory. If the sink will take
/// only a few, saying so in `most_wanted` may save building the graph of the board's attacks.
void list_placements(const Query& query, const Run& run, const PlacementSink& sink,
                     long most_wanted = std::numeric_limits<long>::max());

/// Gives independent draws, each exactly uniform, for as long as the sink asks; none if there is no
/// placement. The seed alone decides them.
void draw_placements(const Query& query, std::uint64_t seed, Planner& planner, Run& run,
                     const PlacementSink& sink);

/// The images of the placement under `symmetries` that have the symmetry which the query requires, sorted.
/// The first of them represents the class.
std::vector<Placement> class_of(const Query& query, const std::vector<Symmetry>& symmetries,
                                const Placement& placement);

/// Throws Declined if the problem's graph of attacks (model/sites.hpp) is too large to build.
void require_listable(const PairProblem& problem);

}  // namespace truce
