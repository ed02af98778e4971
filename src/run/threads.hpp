#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "run/run.hpp"

namespace truce {

/// Calls `work(index, worker)` for each index below `count`, starting them in ascending order on the
/// run's threads. No two calls at once have the same worker, which is below `run.threads()`.
/// The first exception stops new calls from starting, and is rethrown.
void in_parallel(const Run& run, std::size_t count, const std::function<void(std::size_t, int)>& work);

/// Calls `work` on a thread of its own, which is left to end by itself if the run stops.
void run_detachably(Run& run, std::function<void(Run&)> work);

/// For work that cannot be polled, such as one huge product: if it is expected to take long, a stop abandons
/// it. So `work` must own all that it uses.
template <class Work, class Value = std::invoke_result_t<Work, Run&>>
Value run_abandonably(Run& run, double seconds, Work work) {
  if (seconds < 0.2) return work(run);
  const auto value = std::make_shared<Value>();
  run_detachably(run, [value, work = std::move(work)](Run& own) { *value = work(own); });
  return std::move(*value);
}

}  // namespace truce
