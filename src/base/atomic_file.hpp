// Atomic replacement of a file, which is the one way in which truce writes files.
#pragma once

#include <cstdio>
#include <ostream>
#include <string>

namespace truce {

/// A new version of a file. It is written under a temporary name in the same folder, and then replaces the
/// old file in one step, or not at all. It follows a symbolic link, and keeps the old file's permissions. A
/// device or a pipe is written directly.
class AtomicFile : std::streambuf {
 public:
  /// Throws OutputError.
  explicit AtomicFile(const std::string& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() override;

  std::ostream& stream() { return stream_; }
  /// The same stream for a C library. All writes go through it, since it holds the lock, and on an SMB mount
  /// a locked file refuses writes through any other.
  [[nodiscard]] std::FILE* file() const { return file_; }

  /// Flushes the temporary file to the disk. Throws OutputError.
  void flush();
  /// Flushes the temporary file and gives it the final name. If that fails it throws OutputError, and the old
  /// file stays.
  void commit();
  /// Like `commit`, under another name.
  void commit_as(const std::string& path);
  /// Like `commit`, except that an old file stays and the new one takes a free name beside it, such as
  /// `table.partial.csv`. Returns that name, or an empty string if no such name was needed.
  std::string commit_beside();

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
  int sync() override;
  [[noreturn]] void fail() const;

  std::string name_;
  std::string temporary_;  // empty for a device or a pipe, and once it is committed
  std::FILE* file_ = nullptr;
  std::ostream stream_{this};
};

}  // namespace truce
