// The limits, the stop signal and the progress of the work on one result.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/ticks.hpp"
#include "run/machine.hpp"
#include "truce/context.hpp"

namespace truce {

/// Thrown to abandon a result. It is caught where the result is made, and never reaches a caller.
struct Halt {
  std::string reason;
  bool is_late = false;  ///< the reason is that the time or the budget of ticks ran out
};

/// The Halt for a Budget that is spent.
Halt out_of_ticks();

class WorkLog;
class UnfinishedJobs;
std::shared_ptr<UnfinishedJobs> no_unfinished_jobs();

class Run final : public Limits {
 public:
  /// What the runs of one question have in common.
  struct Common {
    WorkLog* work_log = nullptr;  ///< null if there is no checkpoint, part or merge
    /// The memory in use before the question began. Only growth beyond it counts against the limit.
    double resident_bytes = resident_memory();
    double available_bytes = available_memory();
    std::optional<std::chrono::steady_clock::time_point> start{};  ///< if the time has already begun to count
    std::shared_ptr<UnfinishedJobs> unfinished = no_unfinished_jobs();  ///< see run/parts.cpp
  };
  enum class Role {
    /// The work is not shared out by `--part`. Later work depends on it, so every process does all of it.
    whole,
    /// The work checks an earlier answer. Methods arrange it differently, and reuse nothing from the first
    /// time.
    second,
    /// See `without_time_limit`.
    untimed,
    /// The work may use nine tenths of the time that is left, so that there is time to use its result.
    most_of_the_time,
    /// The work is a short trial of a method that is not expected to be the best. It saves nothing in the
    /// checkpoint, and gives up if it needs much memory.
    trial,
  };

  explicit Run(const Context& context) : Run(context, Common{}) {}
  /// `default_seconds` is the time limit if the context gives none. A value of 0 means no limit.
  Run(const Context& context, Common common, double default_seconds = 0);
  Run(const Run& parent, Role role);

  /// Whether the time, the memory or this thread's Budget is used up, or the user has interrupted. It takes
  /// about 30 ns.
  [[nodiscard]] bool should_stop() const;
  /// Whether the time or this thread's Budget is used up.
  [[nodiscard]] bool is_late() const { return time_left() < 0 || Budget::is_spent(); }
  /// Throws Halt if the work should stop. `tick` calls it, from any thread.
  void poll() const override;
  void claim(std::size_t bytes) const override;
  /// Throws Halt if this many bytes are over the memory limit.
  void need_memory(double bytes) const;
  /// Whether this many bytes can be added to those in use without passing the memory limit.
  [[nodiscard]] bool has_room_for(double bytes) const;
  [[nodiscard]] Halt out_of_memory() const;

  [[nodiscard]] int threads() const { return threads_; }
  /// The threads that can run at once, which is what estimates of time divide by.
  [[nodiscard]] int cores() const { return std::min(threads_, available_threads()); }
  [[nodiscard]] double memory_limit() const;
  [[nodiscard]] bool has_force() const { return context_.force; }
  /// Whether work is run whatever its estimate.
  [[nodiscard]] bool forced() const { return has_force() || is_merging(); }
  [[nodiscard]] double elapsed() const;
  /// The time limit in seconds, which is infinite if none was set.
  [[nodiscard]] double time_limit() const { return time_limit_; }
  /// The limit on the work for one result, which tests use in place of one on its time.
  [[nodiscard]] Ticks tick_limit() const { return context_.ticks > 0 ? context_.ticks : unlimited_ticks; }
  [[nodiscard]] double time_left() const { return time_limit_ - elapsed(); }
  /// Work is declined if it is estimated to take more than this many seconds on one thread.
  [[nodiscard]] double max_estimate() const;

  [[nodiscard]] WorkLog* work_log() const { return common_.work_log; }
  [[nodiscard]] UnfinishedJobs& unfinished_jobs() const { return *common_.unfinished; }
  /// Whether jobs are shared among processes by `--part`. If so, they must all choose the same methods, and
  /// so no choice may depend on the machine.
  [[nodiscard]] bool is_divided() const { return divided_; }
  /// Whether this run merges the output of `--part` processes, which have already done the long work.
  [[nodiscard]] bool is_merging() const;
  /// Whether it goes on with work that version 0.1.0 saved, which only the methods of that version can use.
  [[nodiscard]] bool resumes_first_release() const;
  [[nodiscard]] bool is_second() const { return second_; }

  /// Tells the user something beside the result. Call it only from the thread that asked the question.
  void note(const std::string& sentence) const {
    if (context_.on_note) context_.on_note(sentence);
  }

  /// Names the work that the coming reports of progress are about.
  void begin(std::string activity);
  /// Reports the share of the work that is done, unless there is no listener or the last report was a moment
  /// ago. Any thread may call it.
  void report(std::optional<double> share);

 private:
  [[nodiscard]] bool is_over_memory(double now) const;

  const Context& context_;
  Common common_;
  bool divided_;
  bool second_ = false;
  bool is_trial_ = false;
  mutable std::atomic<double> last_look_ = 0;  // when the memory in use was last measured
  mutable std::atomic<bool> over_memory_ = false;
  std::chrono::steady_clock::time_point start_;
  double time_limit_;
  int threads_;

  mutable std::mutex progress_mutex_;
  std::string activity_;
  std::optional<std::pair<double, double>> first_report_;  // the time and the share, for the rate
  double last_report_ = 0;
};

/// Calls `work` with a Budget of these nominal seconds. Returns false if it ran out of them.
template <class Work>
bool finishes_within(double seconds, const Run& run, Work work) try {
  const Budget budget(ticks_in(seconds));
  work();
  return true;
} catch (const Halt& halt) {
  run.poll();
  if (!halt.is_late) throw;
  return false;
}

/// Calls `work(untimed)` with no limit of time or ticks. It is for short work, without which there would be
/// no answer to show.
template <class Work>
auto without_time_limit(const Run& run, Work work) {
  const Run untimed(run, Run::Role::untimed);
  const ScopedLimits limits(&untimed);
  const Budget budget(unlimited_ticks, Budget::Link::separate);
  return work(untimed);
}

/// A time in words, such as "3 minutes" or "2e+09 years".
std::string describe_seconds(double seconds);
/// An amount of memory in words, such as "1.5 GB".
std::string describe_bytes(double bytes);

}  // namespace truce
