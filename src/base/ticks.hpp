// Deterministic time: work is counted in ticks, and budgets of ticks decide what is tried next.
//
// Every long loop calls `tick`. That charges the thread's Budget, and now and then polls the Run that a
// ScopedLimits has set for the thread. So a method obeys the limits on time, memory and work with no code of
// its own for that, even in the small shared functions that it calls. The same work has the same ticks on
// every machine, so a choice that rests on them does not depend on the machine's speed or load.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace truce {

using Ticks = std::uint64_t;

/// Estimates of work are given in nominal seconds, which are about those of one Zen 3 core.
constexpr double seconds_per_tick = 3e-9;
constexpr Ticks unlimited_ticks = std::numeric_limits<Ticks>::max();

/// A finite time is cut to a few years, so that sums of ticks do not overflow.
constexpr Ticks ticks_in(double seconds) {
  if (seconds == std::numeric_limits<double>::infinity()) return unlimited_ticks;
  return static_cast<Ticks>(std::clamp(seconds / seconds_per_tick, 0.0, 0x1p55));
}

constexpr double seconds_in(Ticks ticks) {
  return ticks == unlimited_ticks ? std::numeric_limits<double>::infinity()
                                  : seconds_per_tick * static_cast<double>(ticks);
}

/// What the layers below `Run` know of it.
class Limits {
 public:
  /// Throws Halt if the work should stop.
  virtual void poll() const = 0;
  /// Throws a Halt that is also a std::bad_alloc if this much more memory would pass the limit.
  virtual void claim(std::size_t bytes) const = 0;

 protected:
  ~Limits() = default;
};

/// While this object lives, calls of `tick` on its thread poll the given run. If the run is null they poll
/// nothing. That is for work that must finish even after a stop, such as checking the best placement so far.
class ScopedLimits {
 public:
  explicit ScopedLimits(const Limits* run);
  ScopedLimits(const ScopedLimits&) = delete;
  ScopedLimits& operator=(const ScopedLimits&) = delete;
  ~ScopedLimits();

  /// Throws Halt if this thread's run should stop.
  static void poll();

 private:
  const Limits* outer_;
};

/// Counts the ticks of its thread while it lives. Once they reach its limit, every run that is polled on that
/// thread stops.
class Budget {
 public:
  enum class Link {
    nested,    ///< it has no more than is left of the budget around it, and charges that one when it ends
    separate,  ///< the budget around it is set aside
  };

  explicit Budget(Ticks limit = unlimited_ticks, Link link = Link::nested);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget();

  /// Never more than the limit, since how far the work runs past that depends on the threads.
  [[nodiscard]] Ticks used() const;

  // These are about the innermost budget of the calling thread. Without one, there is no limit.
  static Budget* current();
  static Ticks left();
  static bool is_spent() { return left() == 0; }
  /// Like `tick`, but it never polls, and so never throws.
  static void charge(Ticks ticks);

  /// While this object lives, its thread works on another thread's budget.
  class Share {
   public:
    explicit Share(Budget* budget);
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share();

   private:
    Budget* own_;
  };

 private:
  Link link_;
  Ticks limit_;
  std::atomic<Ticks> used_ = 0;
  Budget* outer_;
};

/// The ticks of this thread that have not yet been charged to its budget.
inline thread_local Ticks pending_ticks = 0;

/// Counts work, and polls after every few thousand ticks. It may throw Halt.
inline void tick(Ticks ticks = 1) {
  constexpr Ticks between_polls = 1 << 13;
  if ((pending_ticks += ticks) < between_polls) return;
  Budget::charge(0);
  ScopedLimits::poll();
}

/// Throws a Halt that is also a std::bad_alloc if this much more memory would pass the limit of this thread's
/// run.
void claim_memory(std::size_t bytes);

}  // namespace truce
