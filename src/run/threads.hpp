// A parallel for loop, and a way to run work that cannot be interrupted.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "run/run.hpp"

namespace truce {

/// Calls `work(index, worker)` for each index below `count`, starting them in ascending order on the run's
/// threads. `worker` is a number below `run.threads()`, and no two calls that run at once have the same one.
/// The first exception stops new calls from starting, and is rethrown. All the calls draw on the caller's
/// Budget, and it throws Halt exactly if their total spends that, however the threads interleave. If there is
/// a `first`, the calling thread calls it while the others begin.
void in_parallel(const Run& run, std::size_t count, const std::function<void(std::size_t, int)>& work,
                 const std::function<void()>& first = {});

/// Like `in_parallel`, for short calls whose effects must not depend on the threads. No Budget stops them,
/// and the caller's is charged for them afterwards.
void in_one_round(const Run& run, std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work` on a thread of its own, which is left to end by itself if the run stops.
void run_detachably(Run& run, std::function<void(Run&)> work);

/// Runs work that cannot check for a stop, such as one huge multiplication. If `seconds`, its expected time,
/// is long, it runs on a thread of its own, which is abandoned if the run stops. That thread may outlive the
/// caller, so `work` must own everything that it uses. Its ticks are those of `seconds`.
template <class Work, class Value = std::invoke_result_t<Work, Run&>>
Value run_abandonably(Run& run, double seconds, Work work) {
  tick(ticks_in(seconds));
  const Budget paid(unlimited_ticks, Budget::Link::separate);
  if (seconds < 0.2) return work(run);
  const auto value = std::make_shared<Value>();
  run_detachably(run, [value, work = std::move(work)](Run& own) { *value = work(own); });
  return std::move(*value);
}

}  // namespace truce
