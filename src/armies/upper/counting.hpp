// Upper bounds from counting squares and lines. They need no search, so they serve boards of any size.
#pragma once

#include <functional>
#include <string>

#include "armies/army_board.hpp"

namespace truce::armies {

/// Lowers the bound to the largest size that passes a test, and credits `source` if that is an improvement.
/// It works by bisection, so if a size fails the test, every larger one must fail too.
UpperBound lowered(const UpperBound& bound, const Goal& goal, const std::string& source,
                   const std::function<bool(const Sizes&)>& passes);

UpperBound upper_bound(const ArmyBoard& army_board, const Goal& goal);

}  // namespace truce::armies
