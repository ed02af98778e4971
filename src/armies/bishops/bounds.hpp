// Bounds on equal armies of bishops on a plain square board. The theorems are in docs/proofs.md.
#pragma once

#include <vector>

#include "base/integer.hpp"

namespace truce::armies {

/// Three equal armies on N by N can each fill a share of the board that tends to a limit, kappa, as N grows.
/// Kappa lies between these two numbers.
Rational kappa_below();
Rational kappa_above();

/// The price of an army is the total length of the diagonals that it stands on. This gives the least price of
/// each number of bishops, up to `most`.
std::vector<int> least_prices(long side, int most);

/// A lower bound on that price, by Theorem 3.
long price_at_least(long side, long pieces);

/// Returns the bounds that the theorems give, for two armies or more. With more than four armies the lower
/// bound is 0, and the side may be at most a million.
Bounds bishop_bounds(long side, int armies);

}  // namespace truce::armies
