// Bounds on equal armies of bishops on a plain square board. The theorems are in docs/proofs.md.
#pragma once

#include <vector>

#include "base/integer.hpp"

namespace truce::armies {

/// The limit of B(3,N)/N^2 is between these.
Rational kappa_below();
Rational kappa_above();

/// The least total length of diagonals that hold each number of bishops, up to `most`.
std::vector<int> least_prices(long side, int most);

/// A lower bound on that price, by Theorem 3.
long price_at_least(long side, long pieces);

/// What the theorems give, for two armies or more. The lower bound is 0 for more than four, whose side may be
/// at most a million.
Bounds bishop_bounds(long side, int armies);

}  // namespace truce::armies
