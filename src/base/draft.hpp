// The one way in which truce writes a file.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace truce {

/// A new version of a file. It is written under a temporary name in the same folder, and then replaces the
/// old file in one step, or not at all. It follows a symbolic link, and keeps the old file's permissions. A
/// device or a pipe is written directly.
class Draft {
 public:
  /// Throws OutputError.
  explicit Draft(const std::string& path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  std::ostream& stream() { return stream_; }
  /// The path that is being written, for a library that opens files for itself.
  [[nodiscard]] const std::string& location() const { return draft_.empty() ? target_ : draft_; }

  /// Flushes the draft to the disk and gives it the file's name. If that fails it throws OutputError, and the
  /// old file stays.
  void commit();
  /// Like `commit`, except that an old file stays and the new one takes a free name beside it, such as
  /// `table.partial.csv`. Returns that name, or an empty string if no such name was needed.
  std::string commit_beside();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::string target_;
  std::string draft_;
  int descriptor_ = -1;  // the open draft, which is locked against other processes
  std::ofstream stream_;
};

}  // namespace truce
