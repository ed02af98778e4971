// Bounds on B(C,N)/N^2 as N grows, by Theorems 1 to 3 of docs/proofs.md.
#pragma once

#include "base/integer.hpp"

namespace truce::armies {

/// For two armies or more.
Growth bishop_growth(int armies);

}  // namespace truce::armies
