// Streams for files in the gzip format.
#pragma once

#include <array>
#include <istream>
#include <ostream>
#include <string>

#include "base/atomic_file.hpp"

struct gzFile_s;

namespace truce {

/// A compressed file, which is written as an AtomicFile is. Its members throw OutputError.
class AtomicGzipFile : std::streambuf {
 public:
  explicit AtomicGzipFile(const std::string& path);
  AtomicGzipFile(const AtomicGzipFile&) = delete;
  AtomicGzipFile& operator=(const AtomicGzipFile&) = delete;
  ~AtomicGzipFile() override;

  std::ostream& stream() { return stream_; }
  /// Ends the compressed stream, and returns the file for the caller to commit.
  AtomicFile& finish();

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
  [[noreturn]] void fail() const;

  std::string path_;
  AtomicFile output_;
  gzFile_s* file_;
  std::ostream stream_{this};
};

/// Reads a file, which may be compressed, or standard input for "-". Throws InputError if it cannot be read
/// or is damaged.
class GzipReader : std::streambuf {
 public:
  explicit GzipReader(const std::string& path);
  GzipReader(const GzipReader&) = delete;
  GzipReader& operator=(const GzipReader&) = delete;
  ~GzipReader() override;

  std::istream& stream() { return stream_; }

 private:
  int_type underflow() override;

  gzFile_s* file_;
  std::array<char, 1 << 16> block_{};
  std::istream stream_{this};
};

/// What compressed bytes hold, cut off a little past `enough` bytes. Throws InputError if they are damaged.
std::string gunzipped(std::string_view bytes, std::size_t enough, const std::string& name);

}  // namespace truce
