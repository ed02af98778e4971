// Limits for code that is not handed a Run.
//
// Reading, planning and set-up go through small shared functions, such as following a move or building a
// graph. Those call `pulse` as they work. Now and then it polls the Run that a `Watch` has set for the
// thread, that is, checks its limits. So a method obeys the limits while it prepares, with no code of its own
// for that.
#pragma once

#include <cstddef>
#include <cstdint>

namespace truce {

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

/// While this object lives, calls of `pulse` on its thread poll the given run. If the run is null they do
/// nothing. That is for work that must finish even after a stop, such as checking the best placement so far.
class Watch {
 public:
  explicit Watch(const Limits* run);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  /// Throws Halt if the watched run should stop.
  static void poll();

 private:
  const Limits* outer_;
};

/// Counts steps of a few nanoseconds each, and polls after every few thousand. It may throw Halt.
inline void pulse(std::size_t steps = 1) {
  constexpr std::size_t steps_between_polls = 1 << 13;
  thread_local std::size_t taken = 0;
  if ((taken += steps) < steps_between_polls) return;
  taken = 0;
  Watch::poll();
}

/// Throws a Halt that is also a std::bad_alloc if this much more memory would pass the watched run's limit.
void claim_memory(std::size_t bytes);

}  // namespace truce
