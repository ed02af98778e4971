#include "run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "run/machine.hpp"

namespace truce {
namespace {

constexpr double seconds_between_reports = 0.25;
constexpr double hour = 3600;

}  // namespace

Run::Run(const Context& context, double default_seconds)
    : context_(context),
      start_(std::chrono::steady_clock::now()),
      time_limit_(context.seconds.value_or(default_seconds)),
      threads_(context.threads > 0 ? context.threads : available_threads()) {
  if (time_limit_ <= 0) time_limit_ = std::numeric_limits<double>::infinity();
}

Run::Run(const Run& parent, double seconds) : Run(parent.context_) {
  time_limit_ = std::min(seconds, parent.time_left());
}

bool Run::should_stop() const {
  return (context_.interrupt != nullptr && context_.interrupt->load()) || elapsed() > time_limit_;
}

void Run::poll() const {
  if (!should_stop()) return;
  throw Halt{elapsed() > time_limit_ ? fmt::format("the time limit of {} s was reached", time_limit_)
                                     : "interrupted"};
}

double Run::memory_limit() const {
  return context_.memory > 0 ? static_cast<double>(context_.memory) : 0.8 * available_memory();
}

void Run::need_memory(double bytes) const {
  if (bytes <= memory_limit()) return;
  throw Halt{fmt::format("it needs {} of memory or more, and the limit is {}", describe_bytes(bytes),
                         describe_bytes(memory_limit()))};
}

double Run::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double Run::patience() const {
  return threads_ * (std::isfinite(time_limit_) ? std::max(hour, time_limit_) : hour);
}

void Run::begin(std::string activity) {
  const std::lock_guard lock(progress_mutex_);
  activity_ = std::move(activity);
  activity_start_ = elapsed();
}

void Run::report(std::optional<double> share) {
  if (!context_.on_progress) return;
  const std::unique_lock lock(progress_mutex_, std::try_to_lock);
  const double now = elapsed();
  if (!lock || now - last_report_ < seconds_between_reports) return;
  last_report_ = now;
  Progress progress{activity_, share, std::nullopt};
  if (share && *share > 0) progress.time_left = (now - activity_start_) * (1 - *share) / *share;
  context_.on_progress(progress);
}

std::string describe_seconds(double seconds) {
  constexpr double day = 24 * hour;
  constexpr double year = 365.25 * day;
  if (seconds < 100) return fmt::format("{:.2g} seconds", seconds);
  if (seconds < 1.5 * hour) return fmt::format("{:.0f} minutes", seconds / 60);
  if (seconds < 2 * day) return fmt::format("{:.0f} hours", seconds / hour);
  if (seconds < 2 * year) return fmt::format("{:.0f} days", seconds / day);
  return seconds < 1e100 ? fmt::format("{:.2g} years", seconds / year) : "10^90 years or more";
}

std::string describe_bytes(double bytes) {
  if (bytes > 1e100) return "10^100 bytes";
  const char* unit = "kB";
  bytes /= 1024;
  for (const char* larger : {"MB", "GB", "TB"}) {
    if (bytes < 1000) break;
    bytes /= 1024;
    unit = larger;
  }
  return fmt::format("{:.3g} {}", bytes, unit);
}

}  // namespace truce
