// Bounds on the asymptotic density of armies of bishops: the share of an N by N board that each of several
// equal armies of bishops can fill, as N grows. They follow from Theorems 1 to 3 of docs/proofs.md.
#pragma once

#include "base/integer.hpp"

namespace truce::armies {

/// For two armies or more.
Growth bishop_growth(int armies);

}  // namespace truce::armies
