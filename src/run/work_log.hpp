// The work log records the work that has been finished on one question. A job is a computation that is
// divided into numbered parts, and it is recorded under a key. A checkpoint is the log saved to a file, and a
// merge joins the records of several processes. A resumed run and a merge both simply ask the question again,
// and skip the work that they find in the log.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <thread>

#include "base/file_lock.hpp"
#include "run/records.hpp"

namespace truce {

/// Says which process this is, when `--part` shares a question among several.
struct PartNumber {
  /// Counted from 1. It is 0 for a process that does all the remaining work, as a lone run or a merge does.
  int part = 0;
  int parts = 0;  ///< 0 unless the question is divided
};

/// The key of a merge's notes that name the counting methods of its parts.
constexpr const char* methods_of_parts = "methods of the parts";
/// The key of the notes that name the versions of truce that wrote the parts, or began the checkpoint.
constexpr const char* versions_of_work = "versions of the parts";

/// All members may be called from any thread.
class WorkLog {
 public:
  /// `question` tells this question's checkpoint from that of any other. If `path` is empty, no checkpoint is
  /// kept. Throws InputError if the file is damaged, in use or from another question, and OutputError if it
  /// cannot be written.
  WorkLog(PartNumber share, Records records, std::string path, std::string question);
  WorkLog(const WorkLog&) = delete;
  WorkLog& operator=(const WorkLog&) = delete;
  ~WorkLog();

  const PartNumber share;

  [[nodiscard]] bool has_job(const std::string& key);
  /// Whether the log has jobs of several parts, and none of them has been asked for.
  [[nodiscard]] bool has_only_unused_jobs();
  /// Whether version 0.1.0 began the work. That version applied some methods to fewer problems, so its work
  /// is reused only if the choice is made among the same methods.
  [[nodiscard]] bool is_from_first_release();
  JobRecord record(const std::string& key, std::size_t parts);
  void record_part(const std::string& key, std::size_t parts, std::size_t part, const Sums& term);
  /// The sums of a job of one part, if it is done.
  std::optional<Sums> result(const std::string& key);

  std::vector<std::string> notes(const std::string& key);
  void note(const std::string& key, std::string text);
  /// A mark is a flag that stays in the checkpoint until a run reaches the end of its question. So it tells a
  /// run that resumes unfinished work from one that repeats a finished question.
  bool is_marked(const std::string& key);
  void mark(const std::string& key);

  /// Whether it is time for a long job to save its working state with `keep_state`. The longer a save takes,
  /// the less often one is wanted.
  [[nodiscard]] bool wants_state() const;
  /// Writes the checkpoint with these fields as the job's working state, straight from the caller's memory. A
  /// checkpoint holds the state of only one job.
  void keep_state(const std::string& key, std::span<const std::string_view> fields);
  /// Whether the checkpoint came with a state that no job has yet taken up.
  bool has_stored_state();
  /// Whether such a state has been overwritten by that of another job.
  [[nodiscard]] bool has_lost_state() const { return has_lost_state_; }
  /// Calls `restore` if the checkpoint came with the state of this job.
  void restore_state(const std::string& key,
                     const std::function<void(std::span<const std::string_view>)>& restore);

  /// The records that were used or made since the last call.
  Records take_recent();

  [[nodiscard]] bool has_failed() const { return failed_; }
  /// Throws OutputError if a checkpoint could not be written.
  void require_healthy() const;
  /// Writes the checkpoint for the last time.
  void close(bool reached_the_end);

 private:
  using Clock = std::chrono::steady_clock;

  void load();
  void save(std::span<const std::string_view> state);
  void save_changes();

  const std::string path_;
  const std::string question_;
  std::unique_ptr<FileLock> lock_;

  std::mutex mutex_;  // guards the members from `records_` to `closing_`
  Records records_;
  std::set<std::string> recent_;
  bool changed_ = false;
  bool closing_ = false;

  std::mutex file_mutex_;  // guards the file and the loaded state; lock it before `mutex_`
  std::string loaded_;
  std::vector<std::string_view> loaded_state_;  // the job's key, then the fields of its state
  std::atomic<Clock::time_point> next_save_;

  std::atomic<bool> has_lost_state_ = false;
  std::atomic<bool> failed_ = false;
  std::string failure_;
  std::condition_variable wake_;
  std::thread saver_;
};

}  // namespace truce
