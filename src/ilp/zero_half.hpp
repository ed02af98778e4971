// Zero-half cuts (Caprara and Fischetti, 1996). Add up some constraints, make every weight even, halve the
// sum and round its degree up. They include the cuts for odd cycles.
#pragma once

#include <span>

#include "pb/formula.hpp"

namespace truce::ilp {

/// Half the sum of the rows. A term of odd weight is rounded up if its literal is false at the point's
/// nearest corner. Otherwise it is rounded down, at the price of 1 from the degree. It follows from the rows,
/// whatever the point is.
pb::Constraint half_of_sum(std::span<const pb::Constraint* const> rows, std::span<const double> point);

/// Sets of rows whose half is violated at the point.
std::vector<std::vector<int>> zero_half_sums(std::span<const pb::Constraint* const> rows,
                                             std::span<const double> point);

}  // namespace truce::ilp
