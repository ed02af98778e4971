#include "base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <tuple>

#include "base/file_lock.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

std::string ordinal(int number) {
  return number == 1 ? "" : fmt::format("-{}", number);
}

}  // namespace

// Temporary names are not random, so a file that a killed process left behind is reused by the next one.
AtomicFile::AtomicFile(const std::string& path) : name_(path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && access(path.c_str(), W_OK) != 0) fail();
  if (exists && !S_ISREG(old.st_mode) && (file_ = std::fopen(path.c_str(), "wb")) == nullptr) fail();
  for (int number = 1; file_ == nullptr; ++number) {
    temporary_ = fmt::format("{}.truce-draft{}", behind_links(path), ordinal(number));
    const int descriptor =
        open(temporary_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, exists ? 0600 : 0666);
    if (descriptor < 0) fail();
    if (!try_lock_file(descriptor, temporary_)) {
      close(descriptor);
    } else if (ftruncate(descriptor, 0) != 0 || (file_ = fdopen(descriptor, "wb")) == nullptr) {
      close(descriptor);
      fail();
    }
  }
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) std::remove(temporary_.c_str());
  std::fclose(file_);
}

void AtomicFile::flush() {
  if (!stream_.flush() || (!temporary_.empty() && fsync(fileno(file_)) != 0)) fail();
}

void AtomicFile::commit() {
  commit_as(name_);
}

void AtomicFile::commit_as(const std::string& path) {
  flush();
  if (temporary_.empty()) return;
  if (struct stat old{}; stat(name_.c_str(), &old) == 0) {
    // Only root can give a file away, and some file systems have no permissions to keep.
    std::ignore = fchown(fileno(file_), geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
    fchmod(fileno(file_), old.st_mode & 0777);
  }
  if (std::rename(temporary_.c_str(), behind_links(path).c_str()) != 0) fail();
  temporary_.clear();
}

std::string AtomicFile::commit_beside() {
  const std::filesystem::path wanted = behind_links(name_);
  std::filesystem::path free = wanted;
  std::error_code ignored;
  for (int number = 1; !temporary_.empty() && std::filesystem::exists(free, ignored); ++number)
    free.replace_filename(
        fmt::format("{}.partial{}{}", wanted.stem().string(), ordinal(number), wanted.extension().string()));
  commit_as(free);
  return free == wanted ? "" : free.string();
}

std::streamsize AtomicFile::xsputn(const char* bytes, std::streamsize count) {
  return static_cast<std::streamsize>(std::fwrite(bytes, 1, count, file_));
}

AtomicFile::int_type AtomicFile::overflow(int_type byte) {
  return byte == traits_type::eof() ? traits_type::not_eof(byte) : std::fputc(byte, file_);
}

int AtomicFile::sync() {
  return std::fflush(file_) == 0 && std::ferror(file_) == 0 ? 0 : -1;
}

void AtomicFile::fail() const {
  throw OutputError(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
}

}  // namespace truce
