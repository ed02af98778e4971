// The fixed points of a group of symmetries, for the closed forms in binomial.cpp and count/rook/rooks.cpp.
#pragma once

#include "base/integer.hpp"
#include "model/symmetry.hpp"

namespace truce {

/// The number of squares of a bare board that every member of the group leaves in place.
Integer squares_fixed_by(const Board& board, const Group& symmetry);

}  // namespace truce
