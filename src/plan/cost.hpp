// The cost model: what work is expected to take, and the rates from which every estimate is made.
#pragma once

#include <algorithm>

namespace truce {

class Run;

/// Estimated numbers are capped at this, so that their sums and products are still finite.
constexpr double countless = 1e100;

struct Cost {
  double seconds = 0;  ///< nominal seconds (base/ticks.hpp), on one thread
  double bytes = 0;
  /// Whether the true cost may be far lower. That is so of a sweep whose states are only bounded, and of the
  /// SAT solver. It is not so of an estimate that counts or samples the steps.
  bool is_guess = false;

  /// The cost of work that no method can do. It is above any estimate.
  static constexpr Cost unreachable() { return {countless * countless}; }

  /// The cost of doing this and then that.
  Cost& operator+=(const Cost& other) {
    seconds += other.seconds;
    bytes = std::max(bytes, other.bytes);
    is_guess = is_guess || other.is_guess;
    return *this;
  }
};

/// Whether a cost is within the time and memory that may be spent without `--force`.
bool is_within_reach(const Cost& cost, const Run& run);

/// About the number of ways to choose at most `k` of `n`.
double subsets_up_to(double n, double k);

/// About the seconds that it takes to build and print a number of this many bits.
double big_number_seconds(double bits);

/// The seconds that one step of each kind takes on one Zen 3 core. These are the rates that several files
/// share; any other stands beside its method. They are never measured at run time, since every machine must
/// make the same choices. bench/planner.cpp compares the estimates with real times.
namespace seconds_per {

constexpr double square_scanned = 1e-8;
constexpr double link_built = 1e-7;  // of a site graph, or an entry of a matrix
constexpr double big_number = 1e-7;
constexpr double small_plan = 1e-4;       // planning and counting on one small board
constexpr double recurrence_step = 1e-9;  // to derive a recurrence, times the cube of its order
constexpr double sweep_layer = 5e-7;
constexpr double state_replayed = 1e-9;
constexpr double count_word_added = 3e-10;
constexpr double placement_checked = 1e-6;
constexpr double tensor_step = 1e-6;
constexpr double tensor_product = 8e-10;
constexpr double tensor_entry = 3e-9;    // that a step reads or writes
constexpr double state_priced = 1.5e-7;  // to bound one state with duals
constexpr double prices_found = 2e-6;    // to encode a problem and find its duals, for each term
constexpr double crossing_set_up = 1e-4;
constexpr double sat_call = 1e-3;

}  // namespace seconds_per

}  // namespace truce
