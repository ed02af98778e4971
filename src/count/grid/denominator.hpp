// The denominator of an inside-out polytope, which the period of its Ehrhart quasi-polynomial divides.
#pragma once

#include <vector>

#include "base/integer.hpp"
#include "geometry/piece.hpp"

namespace truce {

/// Put `pieces` points in the unit square, and require some pairs to lie on lines of these directions.
/// Returns the least common denominator of the vertices of all the polytopes that can be got so.
Integer vertex_denominator(const std::vector<Move>& directions, int pieces);

}  // namespace truce
