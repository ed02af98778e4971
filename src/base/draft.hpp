// The one way in which truce writes a file.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace truce {

/// A new version of a file, which grows beside it and replaces it in one step, or not at all. It follows a
/// symbolic link, and keeps the old file's permissions. A device or a pipe is written in place.
class Draft {
 public:
  /// Throws OutputError.
  explicit Draft(const std::string& path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  std::ostream& stream() { return stream_; }
  /// Where it grows, for a library that opens files for itself.
  [[nodiscard]] const std::string& location() const { return draft_.empty() ? target_ : draft_; }

  /// Puts it in place once it is on the disk. Throws OutputError, and then the old file stays.
  void commit();
  /// The same, except that an old file stays and the new one takes a free name beside it, such as
  /// `table.partial.csv`. Returns that name, or nothing if there was no old file.
  std::string commit_beside();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::string target_;
  std::string draft_;
  int descriptor_ = -1;  // of the draft, which it holds locked
  std::ofstream stream_;
};

}  // namespace truce
