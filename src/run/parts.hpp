// Deterministic parallel jobs. A long job is divided into a list of parts, whose results are combined. The
// list and the combined result depend on the question alone, never on the machine or the number of threads.
// That is what lets the parts be shared among threads, saved in a checkpoint, or shared among processes with
// `--part`.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>

#include "run/fingerprint.hpp"
#include "run/records.hpp"
#include "run/run.hpp"

namespace truce {

/// Thrown when this process has done its share of a job, and the rest belongs to other processes.
struct Deferred {};

/// The key under which the job is recorded in the run's work log (run/work_log.hpp).
std::string key_of(const Run& run, Fingerprint job);

enum class Pace {
  together,
  in_turn,  ///< for parts that each use all the threads, or most of the memory
};

/// The sum of `work(part)` over all parts. If the run stops it throws Halt: no partial sum gets out.
Sums sum_parts(Run& run, Fingerprint job, std::size_t parts, const std::function<Sums(std::size_t)>& work,
               Pace pace = Pace::together);

/// Returns the result of `work` from the work log if it is there. Otherwise calls it, and records the result
/// unless that took very little time. `work` may run jobs of its own.
Sums remembered(const Run& run, Fingerprint job, const std::function<Sums()>& work);

/// Calls `job(i)` for each i below `count`. If some calls throw Deferred, the others still run, and Deferred
/// is thrown at the end.
void for_each_job(std::size_t count, const std::function<void(std::size_t)>& job);

/// What a part of a search knows of the others.
struct SearchPart {
  std::size_t index;
  int worker;  ///< below `run.threads()`, and not in use by any other part
  /// Whether an earlier part has succeeded, so that this one may give up.
  std::function<bool()> is_cancelled;
};

/// Runs the parts up to the first for which `search` succeeds. Returns whether there is one.
bool first_success(Run& run, Fingerprint job, std::size_t parts,
                   const std::function<bool(const SearchPart&)>& search);

/// Like `first_success`, for a `search` that returns an optional solution. Returns the solution from the
/// earliest part in the list that finds one.
template <class Search, class Found = std::invoke_result_t<Search, const SearchPart&>>
Found first_witness(Run& run, Fingerprint job, std::size_t parts, Search search) {
  std::mutex mutex;
  Found first;
  std::size_t first_index = parts;
  first_success(run, std::move(job), parts, [&](const SearchPart& part) {
    Found found = search(part);
    if (!found) return false;
    const std::lock_guard lock(mutex);
    if (part.index < first_index) {
      first_index = part.index;
      first = std::move(found);
    }
    return true;
  });
  return first;
}

}  // namespace truce
