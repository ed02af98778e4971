// The domination number of rooks and bishops. rook_cover.cpp explains the method.
#pragma once

#include <optional>

#include "model/problem.hpp"

namespace truce {

/// The fewest pieces that dominate, if the problem is that of rooks on a rectangle or bishops on a square.
std::optional<long> fewest_by_rook_cover(const Problem& problem);

}  // namespace truce
