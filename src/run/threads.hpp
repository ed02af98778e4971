#pragma once

#include <cstddef>
#include <functional>

#include "run/run.hpp"

namespace truce {

/// Calls `work(index, worker)` for each index below `count`, starting them in ascending order on the
/// run's threads. No two calls at once have the same worker, which is below `run.threads()`.
/// The first exception stops new calls from starting, and is rethrown.
void in_parallel(const Run& run, std::size_t count, const std::function<void(std::size_t, int)>& work);

}  // namespace truce
