#include "run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <new>

#include "run/machine.hpp"
#include "run/work_log.hpp"

namespace truce {
namespace {

constexpr double seconds_between_reports = 0.25;
constexpr double bytes_filled_a_second = 2e9;
constexpr double hour = 3600;

constexpr double most_bytes_in_a_trial = 256 << 20;

}  // namespace

Halt out_of_ticks() {
  return {"the limit on work was reached", true};
}

Run::Run(const Context& context, Common common, double default_seconds)
    : context_(context),
      common_(std::move(common)),
      divided_(common_.work_log != nullptr && common_.work_log->share.parts > 0),
      start_(common_.start.value_or(std::chrono::steady_clock::now())),
      time_limit_(context.seconds.value_or(default_seconds)),
      threads_(context.threads > 0 ? context.threads : available_threads()) {
  if (time_limit_ <= 0) time_limit_ = std::numeric_limits<double>::infinity();
}

Run::Run(const Run& parent, Role role) : Run(parent.context_, parent.common_) {
  divided_ = false;
  second_ = parent.second_ || role == Role::second;
  is_trial_ = parent.is_trial_ || role == Role::trial;
  if (is_trial_) common_.work_log = nullptr;
  start_ = parent.start_;
  time_limit_ = role == Role::untimed ? std::numeric_limits<double>::infinity() : parent.time_limit_;
  if (role == Role::most_of_the_time) time_limit_ = 0.9 * time_limit_ + 0.1 * parent.elapsed();
  last_look_ = parent.last_look_.load();
  const std::lock_guard lock(parent.progress_mutex_);
  activity_ = parent.activity_;
}

bool Run::has_room_for(double bytes) const {
  const auto fits = [&] { return resident_memory() - common_.resident_bytes + bytes <= memory_limit(); };
  if (fits()) return true;
  return_free_memory();
  return fits();
}

void Run::claim(std::size_t bytes) const {
  struct NoRoom : Halt, std::bad_alloc {
    explicit NoRoom(Halt halt) : Halt(std::move(halt)) {}
  };
  if (!has_room_for(static_cast<double>(bytes))) throw NoRoom(out_of_memory());
}

Halt Run::out_of_memory() const {
  return {fmt::format("the memory limit of {} was reached", describe_bytes(memory_limit()))};
}

// The methods' own estimates miss some memory, above all the SAT solver's, so the size of the process is
// measured as well. A smaller limit is checked more often, with the aim that no more than a fiftieth of it
// can be filled between two measurements.
bool Run::is_over_memory(double now) const {
  const double pause = std::clamp(memory_limit() / 50 / bytes_filled_a_second, 2e-4, 2e-2);
  if (std::abs(now - last_look_.load(std::memory_order_relaxed)) < pause) return over_memory_;
  last_look_.store(now, std::memory_order_relaxed);
  if (!has_room_for(0)) over_memory_ = true;
  return over_memory_;
}

bool Run::should_stop() const {
  const double now = elapsed();
  return (context_.interrupt != nullptr && context_.interrupt->load()) || now > time_limit_ ||
         Budget::is_spent() || is_over_memory(now) ||
         (common_.work_log != nullptr && common_.work_log->has_failed());
}

void Run::poll() const {
  if (!should_stop()) return;
  if (common_.work_log != nullptr) common_.work_log->require_healthy();
  if (over_memory_) throw out_of_memory();
  if (elapsed() > time_limit_)
    throw Halt{fmt::format("the time limit of {} s was reached", time_limit_), true};
  if (context_.interrupt != nullptr && context_.interrupt->load()) throw Halt{"interrupted"};
  throw out_of_ticks();
}

bool Run::is_merging() const {
  return common_.work_log != nullptr && common_.work_log->share.parts > 0 &&
         common_.work_log->share.part == 0;
}

bool Run::resumes_first_release() const {
  return common_.work_log != nullptr && common_.work_log->is_from_first_release();
}

double Run::memory_limit() const {
  return context_.memory > 0 ? static_cast<double>(context_.memory) : 0.8 * common_.available_bytes;
}

void Run::need_memory(double bytes) const {
  if (bytes <= memory_limit() && (!is_trial_ || bytes <= most_bytes_in_a_trial)) return;
  throw Halt{fmt::format("it needs {} of memory or more, and the limit is {}", describe_bytes(bytes),
                         describe_bytes(memory_limit()))};
}

double Run::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double Run::max_estimate() const {
  return (divided_ ? common_.work_log->share.parts : 1) * static_cast<double>(cores()) *
         (std::isfinite(time_limit_) ? std::max(hour, time_limit_) : hour);
}

void Run::begin(std::string activity) {
  const std::lock_guard lock(progress_mutex_);
  activity_ = (is_trial_ ? "trying " : "") + std::move(activity);
  first_report_.reset();
}

void Run::report(std::optional<double> share) {
  if (!context_.on_progress) return;
  const std::unique_lock lock(progress_mutex_, std::try_to_lock);
  const double now = elapsed();
  if (!lock) return;
  if (is_trial_) share.reset();  // a trial is not expected to get to its end
  if (share && (!first_report_ || *share < first_report_->second)) first_report_ = {now, *share};
  if (now - last_report_ < seconds_between_reports) return;
  last_report_ = now;
  Progress progress{activity_, share, {}, {}};
  if (share && *share > first_report_->second) {
    progress.rate = (*share - first_report_->second) / (now - first_report_->first);
    progress.time_left = (1 - *share) / *progress.rate;
  }
  context_.on_progress(progress);
}

std::string describe_seconds(double seconds) {
  constexpr double day = 24 * hour;
  constexpr double year = 365.25 * day;
  if (seconds < 1.5) return "a second";
  if (seconds < 100) return fmt::format("{:.0f} seconds", seconds);
  if (seconds < 1.5 * hour) return fmt::format("{:.0f} minutes", seconds / 60);
  if (seconds < 2 * day) return fmt::format("{:.0f} hours", seconds / hour);
  if (seconds < 2 * year) return fmt::format("{:.0f} days", seconds / day);
  if (seconds < 1e5 * year) {
    const double unit = std::pow(10, std::floor(std::log10(seconds / year)) - 1);  // for two figures
    return fmt::format("{:g} years", unit * std::round(seconds / year / unit));
  }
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
