#include "run/parts.hpp"

#include <fmt/ranges.h>

#include <atomic>
#include <cassert>
#include <map>
#include <numeric>
#include <utility>

#include "run/threads.hpp"
#include "run/work_log.hpp"
#include "truce/error.hpp"

namespace truce {

// Jobs whose Budget ran out. If one is run again with a larger budget, it skips its finished parts. They are
// charged again all the same, because which parts had finished depends on the threads.
class UnfinishedJobs {
 public:
  struct Progress {
    JobRecord record;
    std::vector<Ticks> ticks;  // of each part
  };

  void put(const std::string& key, Progress progress) {
    const std::lock_guard lock(mutex_);
    jobs_[key] = std::move(progress);
  }

  Progress take(const std::string& key, std::size_t parts) {
    const std::lock_guard lock(mutex_);
    const auto job = jobs_.extract(key);
    return job ? std::move(job.mapped())
               : Progress{{std::vector<bool>(parts), {}}, std::vector<Ticks>(parts)};
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Progress> jobs_;
};

std::shared_ptr<UnfinishedJobs> no_unfinished_jobs() {
  return std::make_shared<UnfinishedJobs>();
}

namespace {

// Handles a job that a merge needs and that none of the merged processes began. That is to be expected in a
// search for an optimum, whose next step depends on the outcome of the step that the processes shared.
void handle_missing_work(const Run& run, bool is_a_step) {
  if (run.has_force() || (is_a_step && !run.work_log()->has_only_unused_jobs()))
    return run.note("the parts do not hold all the work, so the merge does the rest");
  throw InputError(fmt::format(
      "the parts, from truce {}, do not divide the work as this version does; merge them with the version "
      "that wrote them, or give --force to do the work here",
      fmt::join(run.work_log()->notes(versions_of_work), " and ")));
}

// The parts of one job that are left to this process, and the sum of those that are done.
class Worklist {
 public:
  Worklist(Run& run, Fingerprint job, std::size_t parts, bool is_a_step)
      : run_(run),
        parts_(parts),
        key_(key_of(run, std::move(job.add(parts)))),
        progress_(run.unfinished_jobs().take(key_, parts)) {
    if (run.is_merging() && run.is_divided() && parts > 0 && !run.work_log()->has_job(key_))
      handle_missing_work(run, is_a_step);
    JobRecord& record = progress_.record;
    if (run.work_log() != nullptr) record = run.work_log()->record(key_, parts);
    for (std::size_t part = 0; part < parts; ++part) progress_.ticks[part] *= record.done[part] ? 1 : 0;
    // The parts are dealt to the processes in turn. The process that gets the first part depends on the job's
    // key, so that jobs with few parts do not all fall to the same processes.
    const PartNumber share = run.is_divided() ? run.work_log()->share : PartNumber{};
    const std::size_t offset = share.part == 0 ? 0 : std::stoul(key_.substr(0, 7), nullptr, 16);
    for (std::size_t part = 0; part < parts; ++part) {
      const bool is_ours = share.part == 0 || std::cmp_equal((part + offset) % share.parts + 1, share.part);
      ours_ += is_ours ? 1 : 0;
      if (!record.done[part] && is_ours) left_.push_back(part);
      has_others_ = has_others_ || (!record.done[part] && !is_ours);
    }
    done_ = ours_ - left_.size();
  }

  Worklist(const Worklist&) = delete;
  Worklist& operator=(const Worklist&) = delete;
  ~Worklist() {
    if (Budget::is_spent()) run_.unfinished_jobs().put(key_, std::move(progress_));
  }

  void for_each(Pace pace, const std::function<void(std::size_t, int)>& work) {
    const auto take = [&](std::size_t i, int worker) { work(left_[i], worker); };
    if (pace == Pace::together) return in_parallel(run_, left_.size(), take);
    for (std::size_t i = 0; i < left_.size(); ++i) take(i, 0);
  }

  void set_ticks(std::size_t part, Ticks ticks) { progress_.ticks[part] = ticks; }

  /// Call it only while no part is running.
  [[nodiscard]] Ticks ticks_before(std::size_t end) const {
    return std::reduce(progress_.ticks.begin(), progress_.ticks.begin() + static_cast<long>(end));
  }

  /// The ticks of the parts from the first up to one that is not finished.
  Ticks ticks_of_finished_prefix() {
    const std::lock_guard lock(mutex_);
    for (; prefix_ < parts_ && progress_.record.done[prefix_]; ++prefix_)
      prefix_ticks_ += progress_.ticks[prefix_];
    return prefix_ticks_;
  }

  void finish(std::size_t part, const Sums& term) {
    if (run_.work_log() != nullptr) run_.work_log()->record_part(key_, parts_, part, term);
    const std::lock_guard lock(mutex_);
    assert(!progress_.record.done[part]);  // or its term would count twice
    add_to(progress_.record.sums, term);
    progress_.record.done[part] = true;
    run_.report(static_cast<double>(++done_) / static_cast<double>(ours_));
  }

  /// Call this once all of this process's parts are finished. Throws Deferred if other processes' parts are
  /// not.
  [[nodiscard]] Sums total() const {
    if (has_others_) throw Deferred{};
    return progress_.record.sums;
  }

 private:
  Run& run_;
  std::size_t parts_;
  std::string key_;
  UnfinishedJobs::Progress progress_;
  std::vector<std::size_t> left_;
  std::size_t ours_ = 0;
  bool has_others_ = false;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::size_t prefix_ = 0;
  Ticks prefix_ticks_ = 0;
};

}  // namespace

std::string key_of(const Run& run, Fingerprint job) {
  // Raising this number changes every key, so the work in all older files is done again. It must be raised
  // when a fault that gave wrong results is mended, because the keys of totals and bounds do not say which
  // method produced them.
  constexpr int revision = 1;
  return job.add(revision, run.is_second()).text();
}

Sums sum_parts(Run& run, Fingerprint job, std::size_t parts, const std::function<Sums(std::size_t)>& work,
               Pace pace) {
  Worklist list(run, std::move(job), parts, false);
  Budget::charge(list.ticks_before(parts));
  list.for_each(pace, [&](std::size_t part, int) {
    const Budget own;
    const Sums term = work(part);
    if (Budget::is_spent()) throw out_of_ticks();
    list.set_ticks(part, own.used());
    list.finish(part, term);
  });
  return list.total();
}

Sums remembered(const Run& run, Fingerprint job, const std::function<Sums()>& work) {
  constexpr double seconds_worth_keeping = 1e-3;
  WorkLog* work_log = run.work_log();
  if (work_log == nullptr) return work();
  const std::string key = key_of(run, std::move(job));
  if (std::optional<Sums> known = work_log->result(key)) return std::move(*known);
  const Budget budget;
  Sums sums = work();
  if (seconds_in(budget.used()) > seconds_worth_keeping) work_log->record_part(key, 1, 0, sums);
  return sums;
}

void for_each_job(std::size_t count, const std::function<void(std::size_t)>& job) {
  bool deferred = false;
  for (std::size_t i = 0; i < count; ++i) {
    try {
      job(i);
    } catch (const Deferred&) {
      deferred = true;
    }
  }
  if (deferred) throw Deferred{};
}

// A part is recorded as done only if it was searched to the end without success. One that succeeded must run
// again on resuming, to give its solution. One that comes after a successful part may have given up early, so
// its failure proves nothing.
//
// The job is charged as if its parts ran in order on one thread: only up to the first that succeeds. So each
// part has a budget of its own, and one that spends it ends the search as a success would. An earlier part
// may still succeed in time.
bool first_success(Run& run, Fingerprint job, std::size_t parts,
                   const std::function<bool(const SearchPart&)>& search) {
  Worklist list(run, std::move(job), parts, true);
  const Ticks allowed = Budget::left();
  std::mutex mutex;
  std::atomic<std::size_t> last = parts;  // the earliest part that has ended the search
  bool has_overrun = false;               // whether that part spent its budget
  list.for_each(Pace::together, [&](std::size_t index, int worker) {
    const SearchPart part{index, worker, [&last, index] { return last < index; }};
    if (part.is_cancelled()) return;
    const Ticks before = allowed == unlimited_ticks ? 0 : std::min(allowed, list.ticks_of_finished_prefix());
    const Budget own(allowed - before, Budget::Link::separate);
    bool succeeds = false;
    try {
      succeeds = search(part);
    } catch (const Halt&) {
      if (!Budget::is_spent()) throw;
    }
    list.set_ticks(index, own.used());
    if (succeeds || Budget::is_spent()) {
      const std::lock_guard lock(mutex);
      if (index < last) std::tie(last, has_overrun) = std::pair(index, Budget::is_spent());
    } else if (!part.is_cancelled()) {
      list.finish(index, {});
    }
  });
  Budget::charge(list.ticks_before(std::min(last + 1, parts)));
  if (has_overrun || Budget::is_spent()) throw out_of_ticks();
  if (last == parts) std::ignore = list.total();
  return last < parts;
}

}  // namespace truce
