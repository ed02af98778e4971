#include "plan/cost.hpp"

#include <cmath>

#include "run/run.hpp"

namespace truce {

constexpr double seconds_per_big_number_bit = 2e-9;  // times the bits to the power 1.2

bool is_within_reach(const Cost& cost, const Run& run) {
  return cost.seconds <= run.max_estimate() && cost.bytes <= run.memory_limit();
}

double subsets_up_to(double n, double k) {
  double total = 1;
  double term = 1;
  for (int j = 1; j <= std::min(n, k) && total < countless; ++j) total += term *= (n - j + 1) / j;
  return total;
}

double big_number_seconds(double bits) {
  return seconds_per::big_number + seconds_per_big_number_bit * std::pow(bits, 1.2);
}

}  // namespace truce
