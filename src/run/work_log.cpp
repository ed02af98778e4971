#include "run/work_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "run/checkpoint.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

constexpr std::chrono::milliseconds least_pause(500);
constexpr int pause_per_write = 10;  // so that saving takes at most a tenth of the time
constexpr std::string_view mark_prefix = "mark ";

}  // namespace

WorkLog::WorkLog(PartNumber of, Records records, std::string path, std::string question)
    : share(of), path_(std::move(path)), question_(std::move(question)), records_(std::move(records)) {
  if (path_.empty()) return;
  lock_ = lock_checkpoint(path_);
  next_save_ = Clock::now() + least_pause;
  load();
  // Only the first release left its version out of a checkpoint.
  records_.notes.try_emplace(versions_of_work, 1, loaded_.empty() ? TRUCE_VERSION : "0.1.0");
  if (loaded_.empty()) save({});
  if (loaded_state_.empty()) loaded_ = {};
  saver_ = std::thread([this] {
    std::unique_lock lock(mutex_);
    while (!failed_ && !wake_.wait_for(lock, least_pause / 5, [this] { return closing_; })) {
      lock.unlock();
      if (wants_state()) save_changes();
      lock.lock();
    }
  });
}

WorkLog::~WorkLog() {
  try {
    close(false);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): another error is already on its way
  }
}

// A checkpoint's fields are the question, the records, and then the working state of a job, if one was saved.
void WorkLog::load() {
  loaded_ = read_checkpoint(path_);
  if (loaded_.empty()) return;
  const std::vector<std::string_view> fields = parse_checkpoint(loaded_, path_);
  try {
    if (fields.size() < 2) throw InputError("it is damaged");
    // The board's file may now need a --shape or --form that it did not. Each job's key names its board, so
    // no wrong work is used.
    std::string without_options = question_;
    for (const char* option : {" --shape ", " --form "}) {
      if (const std::size_t at = without_options.find(option); at != std::string::npos)
        without_options.erase(at, without_options.find(" -", at + 1) - at);
    }
    if (fields[0] != question_ && fields[0] != without_options)
      throw InputError(fmt::format("it is from another question: {:.300}", fields[0]));
    records_ = Records::parse(fields[1]);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--checkpoint {} is left as it was, since {}", path_, error.what()));
  }
  loaded_state_.assign(fields.begin() + 2, fields.end());
}

void WorkLog::save(std::span<const std::string_view> state) {
  const Clock::time_point start = Clock::now();
  std::unique_lock lock(mutex_);
  const std::string records = records_.text();
  changed_ = false;
  lock.unlock();
  std::vector<std::string_view> fields{question_, records};
  fields.insert(fields.end(), state.begin(), state.end());
  write_checkpoint(path_, fields);
  const Clock::time_point end = Clock::now();
  next_save_ = end + std::max<Clock::duration>(least_pause, pause_per_write * (end - start));
}

// Saves the records if they have changed. A working state that was loaded from the file, and that its job has
// not yet restored, is written again. One from `keep_state` is dropped, because the records change only when
// that job is over.
void WorkLog::save_changes() try {
  const std::lock_guard file_lock(file_mutex_);
  std::unique_lock lock(mutex_);
  const bool changed = changed_;
  lock.unlock();
  if (changed) save(loaded_state_);
} catch (const std::exception& error) {
  failure_ = error.what();
  failed_ = true;
}

bool WorkLog::has_job(const std::string& key) {
  const std::lock_guard lock(mutex_);
  return records_.jobs.contains(key);
}

bool WorkLog::has_only_unused_jobs() {
  const std::lock_guard lock(mutex_);
  bool has_any = false;
  for (const auto& [key, record] : records_.jobs) {
    if (record.done.size() > 1 && recent_.contains(key)) return false;
    has_any = has_any || record.done.size() > 1;
  }
  return has_any;
}

bool WorkLog::is_from_first_release() {
  const std::lock_guard lock(mutex_);
  const auto found = records_.notes.find(versions_of_work);
  return found != records_.notes.end() && std::ranges::count(found->second, "0.1.0") > 0;
}

JobRecord WorkLog::record(const std::string& key, std::size_t parts) {
  const std::lock_guard lock(mutex_);
  recent_.insert(key);
  const auto found = records_.jobs.find(key);
  if (found == records_.jobs.end()) return {std::vector<bool>(parts), {}};
  if (found->second.done.size() != parts)
    throw InputError("the saved work is damaged: a job has the wrong size");
  return found->second;
}

void WorkLog::record_part(const std::string& key, std::size_t parts, std::size_t part, const Sums& term) {
  assert(part < parts);
  const std::lock_guard lock(mutex_);
  JobRecord& record = records_.jobs[key];
  record.done.resize(parts);
  if (record.done[part]) return;
  // The sums are replaced in one step, so that running out of memory cannot leave half a term in them.
  Sums sums = record.sums;
  add_to(sums, term);
  record.sums = std::move(sums);
  record.done[part] = true;
  changed_ = true;
}

std::optional<Sums> WorkLog::result(const std::string& key) {
  JobRecord found = record(key, 1);
  return found.done[0] ? std::optional(std::move(found.sums)) : std::nullopt;
}

std::vector<std::string> WorkLog::notes(const std::string& key) {
  const std::lock_guard lock(mutex_);
  recent_.insert(key);
  const auto found = records_.notes.find(key);
  return found != records_.notes.end() ? found->second : std::vector<std::string>();
}

void WorkLog::note(const std::string& key, std::string text) {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> texts{std::move(text)};
  changed_ = changed_ || records_.notes[key] != texts;
  records_.notes[key] = std::move(texts);
}

bool WorkLog::is_marked(const std::string& key) {
  const std::lock_guard lock(mutex_);
  return records_.notes.contains(std::string(mark_prefix) + key);
}

void WorkLog::mark(const std::string& key) {
  note(std::string(mark_prefix) + key, "");
}

bool WorkLog::wants_state() const {
  return !path_.empty() && Clock::now() >= next_save_.load();
}

void WorkLog::keep_state(const std::string& key, std::span<const std::string_view> fields) {
  std::vector<std::string_view> state{key};
  state.insert(state.end(), fields.begin(), fields.end());
  const std::lock_guard lock(file_mutex_);
  if (!loaded_state_.empty()) has_lost_state_ = true;
  save(state);
}

bool WorkLog::has_stored_state() {
  const std::lock_guard file_lock(file_mutex_);
  return !loaded_state_.empty();
}

void WorkLog::restore_state(const std::string& key,
                            const std::function<void(std::span<const std::string_view>)>& restore) {
  if (path_.empty()) return;
  const std::lock_guard file_lock(file_mutex_);
  if (loaded_state_.empty() || loaded_state_[0] != key) return;
  {
    // Once the state is restored, a save of the records would leave it out of the file. The little work that
    // was redone on the way here is not worth that loss.
    const std::lock_guard lock(mutex_);
    changed_ = false;
  }
  restore(std::span(loaded_state_).subspan(1));
  loaded_state_.clear();
  std::string().swap(loaded_);
}

Records WorkLog::take_recent() {
  const std::lock_guard lock(mutex_);
  Records recent;
  for (const std::string& key : std::exchange(recent_, {})) {
    if (const auto found = records_.jobs.find(key); found != records_.jobs.end()) recent.jobs.insert(*found);
    if (const auto found = records_.notes.find(key); found != records_.notes.end())
      recent.notes.insert(*found);
  }
  return recent;
}

void WorkLog::require_healthy() const {
  if (failed_) throw OutputError(failure_);
}

void WorkLog::close(bool reached_the_end) {
  if (!saver_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    const auto is_mark = [](const auto& item) { return item.first.starts_with(mark_prefix); };
    if (reached_the_end && std::erase_if(records_.notes, is_mark) > 0) changed_ = true;
  }
  wake_.notify_one();
  saver_.join();
  if (!failed_) save_changes();
  require_healthy();
}

}  // namespace truce
