#include "base/draft.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <tuple>

#include "truce/error.hpp"

namespace truce {
namespace {

std::filesystem::path behind_links(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int i = 0; i < most_links && std::filesystem::is_symlink(path, ignored); ++i)
    path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
  return path;
}

std::string ordinal(int number) {
  return number == 1 ? "" : fmt::format("-{}", number);
}

// Tries to lock the draft that we have opened. Returns false if another process is writing it, or has renamed
// or removed it since we opened it.
bool is_ours(int descriptor, const std::string& name) {
  struct stat opened {};
  struct stat named {};
  return (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
         fstat(descriptor, &opened) == 0 && stat(name.c_str(), &named) == 0 && named.st_ino == opened.st_ino;
}

}  // namespace

// The names of drafts are not random, so a draft that a killed process left behind is reused by the next one.
Draft::Draft(const std::string& path) : name_(path), target_(path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists || S_ISREG(old.st_mode)) {
    target_ = behind_links(path).string();
    if (exists && access(path.c_str(), W_OK) != 0) fail();
    for (int number = 1; descriptor_ < 0; ++number) {
      draft_ = fmt::format("{}.truce-draft{}", target_, ordinal(number));
      const int descriptor =
          open(draft_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, exists ? 0600 : 0666);
      if (descriptor < 0) fail();
      if (is_ours(descriptor, draft_)) descriptor_ = descriptor;
      if (descriptor_ < 0) close(descriptor);
    }
  }
  stream_.open(location(), std::ios::binary);
  if (!stream_ && descriptor_ < 0) fail();
}

Draft::~Draft() {
  if (!draft_.empty()) std::remove(draft_.c_str());
  if (descriptor_ >= 0) close(descriptor_);
}

void Draft::commit() {
  if (!stream_.flush()) fail();
  if (draft_.empty()) return;
  if (struct stat old{}; stat(name_.c_str(), &old) == 0) {
    // Only root can give a file away, and some file systems have no permissions to keep.
    std::ignore = fchown(descriptor_, geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
    fchmod(descriptor_, old.st_mode & 0777);
  }
  if (fsync(descriptor_) != 0 || std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

std::string Draft::commit_beside() {
  const std::filesystem::path old = name_;
  std::string beside;
  std::error_code ignored;
  for (int number = 1; !draft_.empty() && std::filesystem::exists(target_, ignored); ++number) {
    const std::filesystem::path wanted = behind_links(old);
    target_ = beside = (wanted.parent_path() / fmt::format("{}.partial{}{}", wanted.stem().string(),
                                                           ordinal(number), wanted.extension().string()))
                           .string();
  }
  commit();
  return beside;
}

void Draft::fail() const {
  throw OutputError(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
}

}  // namespace truce
