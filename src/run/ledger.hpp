// The work on one question so far, which is what checkpoints, parts and merging have in common. A resumed run
// and a merge both simply ask the question again, and find in the ledger the work that they need not do.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <thread>

#include "run/records.hpp"

namespace truce {

/// Which of the processes that share a question this is.
struct PartNumber {
  int part = 0;   ///< from 1; 0 does whatever is not yet done, as a lone run or a merge does
  int parts = 0;  ///< 0 unless the question is divided
};

/// All members may be called from any thread.
class Ledger {
 public:
  /// `question` tells this question's checkpoint from that of any other. An empty `path` is no checkpoint.
  /// Throws InputError if the file is damaged or foreign, and OutputError if it cannot be written.
  Ledger(PartNumber share, Records records, std::string path, std::string question);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();

  const PartNumber share;

  Account account(const std::string& key, std::size_t parts);
  void credit(const std::string& key, std::size_t parts, std::size_t part, const Sums& term);
  /// The sums of a job of one part, if it is done.
  std::optional<Sums> result(const std::string& key);

  std::vector<std::string> notes(const std::string& key);
  void note(const std::string& key, std::string text);
  /// Marks last until a run reaches the end of its question, so they tell a resumed run from a repeated one.
  bool is_marked(const std::string& key);
  void mark(const std::string& key);

  /// Whether it is time to keep the state of a long job. The longer that takes, the more seldom it is.
  [[nodiscard]] bool wants_state() const;
  /// Writes the checkpoint with these fields as its one state, straight from the caller's memory.
  void keep_state(const std::string& key, std::span<const std::string_view> fields);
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

  std::mutex mutex_;  // of the records, and those up to `closing_`
  Records records_;
  std::set<std::string> recent_;
  bool changed_ = false;
  bool closing_ = false;

  std::mutex file_mutex_;  // of the file and the loaded state; it is taken before the other
  std::string loaded_;
  std::vector<std::string_view> loaded_state_;  // its key, then its fields
  std::atomic<Clock::time_point> next_save_;

  std::atomic<bool> failed_ = false;
  std::string failure_;
  std::condition_variable wake_;
  std::thread saver_;
};

}  // namespace truce
