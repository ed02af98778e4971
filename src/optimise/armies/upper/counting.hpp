// Upper bounds that need no search, for boards of any size.
#pragma once

#include <functional>
#include <string>

#include "optimise/armies/arena.hpp"

namespace truce::armies {

/// The bound, or if that is less the largest size that passes a test, which no larger size passes if one
/// fails.
UpperBound lowered(const UpperBound& bound, const Goal& goal, const std::string& source,
                   const std::function<bool(const Sizes&)>& passes);

UpperBound upper_bound(const Arena& arena, const Goal& goal);

}  // namespace truce::armies
