#include "base/gzip.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <utility>

#include "truce/error.hpp"

namespace truce {

// The higher levels of compression would take longer than the search that a tree records.
AtomicGzipFile::AtomicGzipFile(const std::string& path)
    : path_(path), output_(path), file_(gzdopen(fcntl(fileno(output_.file()), F_DUPFD_CLOEXEC, 0), "wb3")) {
  if (file_ == nullptr) fail();
  stream_.exceptions(std::ios::badbit);
}

AtomicGzipFile::~AtomicGzipFile() {
  if (file_ != nullptr) gzclose(file_);
}

AtomicFile& AtomicGzipFile::finish() {
  if (gzclose(std::exchange(file_, nullptr)) != Z_OK) fail();
  return output_;
}

std::streamsize AtomicGzipFile::xsputn(const char* bytes, std::streamsize count) {
  if (std::cmp_not_equal(gzfwrite(bytes, 1, count, file_), count)) fail();
  return count;
}

AtomicGzipFile::int_type AtomicGzipFile::overflow(int_type byte) {
  if (byte != traits_type::eof() && gzputc(file_, byte) < 0) fail();
  return traits_type::not_eof(byte);
}

void AtomicGzipFile::fail() const {
  throw OutputError(fmt::format("cannot write {}: {}", path_, std::strerror(errno)));
}

GzipReader::GzipReader(const std::string& path)
    : file_(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb")) {
  if (file_ == nullptr) throw InputError(fmt::format("it cannot be read: {}", std::strerror(errno)));
  stream_.exceptions(std::ios::badbit);
}

GzipReader::~GzipReader() {
  gzclose(file_);
}

GzipReader::int_type GzipReader::underflow() {
  const int count = gzread(file_, block_.data(), block_.size());
  int error = Z_OK;
  const char* cause = gzerror(file_, &error);
  if (error != Z_OK) throw InputError(fmt::format("it is damaged: {}", cause));
  setg(block_.data(), block_.data(), block_.data() + count);
  return count == 0 ? traits_type::eof() : traits_type::to_int_type(block_[0]);
}

std::string gunzipped(std::string_view bytes, std::size_t enough, const std::string& name) {
  constexpr int gzip_window = 16 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = bytes.size();
  std::string text;
  for (int status = Z_OK; text.size() < enough && (status != Z_STREAM_END || stream.avail_in > 0);) {
    std::array<char, 1 << 16> block{};
    if (status == Z_STREAM_END) inflateReset(&stream);  // a file may have several members
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InputError(name + " is compressed, and is damaged or cut short");
    text.append(block.data(), block.size() - stream.avail_out);
  }
  return text;
}

}  // namespace truce
