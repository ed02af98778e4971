#pragma once

#include "base/integer.hpp"
#include "run/run.hpp"

namespace truce {

/// a(n), where a(0) = 1 and a(n) = factor * (a(n-1) + (n-1) a(n-2)). A factor of 1 gives the involution
/// numbers.
Integer involutions(long n, int factor, const Run& run);

}  // namespace truce
