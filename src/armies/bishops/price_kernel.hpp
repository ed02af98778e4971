// The inner loop of least_price.cpp, in the widest vectors that the processor has.
#pragma once

namespace truce::armies {

/// Lowers each `to[i]` to `from[i] + price`. The two may overlap if `from` starts first, and its old values
/// are then used.
void lower_each(int* to, const int* from, long count, int price);

}  // namespace truce::armies
