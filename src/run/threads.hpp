#pragma once

#include <cstddef>
#include <functional>

#include "run/records.hpp"
#include "run/run.hpp"

namespace truce {

/// Calls `work(index, worker)` for each index below `count`, starting them in ascending order on the
/// run's threads. No two calls at once have the same worker, which is below `run.threads()`.
/// The first exception stops new calls from starting, and is rethrown.
void in_parallel(const Run& run, std::size_t count, const std::function<void(std::size_t, int)>& work);

/// For work that cannot be polled, such as one huge product: if it is expected to take long, it runs on a
/// thread of its own, which is left to end by itself if the run stops. So `work` must own all that it uses.
Sums run_abandonably(Run& run, double seconds, std::function<Sums(Run&)> work);

}  // namespace truce
