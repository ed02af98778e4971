// Bounds on the share of an N by N board that each of several equal armies of bishops can fill, as N grows.
// They follow from Theorems 1, 2 and 11 of docs/proofs.md.
#pragma once

#include "base/integer.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// For two armies or more. From five on it takes a few seconds.
Growth bishop_growth(int armies, const Run& run);

/// Bounds for five armies or more on a large board, which follow from those on the share.
Bounds bishops_on_a_huge_board(long side, int armies, const Run& run);

}  // namespace truce::armies
