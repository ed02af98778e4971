#include "run/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <optional>

#include "base/atomic_file.hpp"
#include "run/fingerprint.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

constexpr std::string_view magic = "truce checkpoint ";
constexpr std::size_t format_version = 1;

[[noreturn]] void refuse(const std::string& name, std::string_view why) {
  throw InputError(
      fmt::format("--checkpoint {} {}. It is left as it was; name another file, or remove it", name, why));
}

// Reads a number and the separator after it.
std::optional<std::size_t> take_number(std::string_view& rest, char separator) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  rest.remove_prefix(end - rest.data());
  if (error != std::errc() || !rest.starts_with(separator)) return std::nullopt;
  rest.remove_prefix(1);
  return number;
}

}  // namespace

std::vector<std::string_view> parse_checkpoint(std::string_view bytes, const std::string& name) {
  if (!bytes.starts_with(magic)) refuse(name, "is not a checkpoint");
  std::string_view rest = bytes.substr(magic.size());
  const std::optional<std::size_t> version = take_number(rest, ' ');
  if (version > format_version) refuse(name, "is from a newer version of truce");
  const std::size_t end = rest.find('\n');
  if (version != format_version || end == std::string_view::npos)
    refuse(name, "is damaged: its first line is wrong");
  const std::string_view expected = rest.substr(0, end);
  rest.remove_prefix(end + 1);
  if (checksum({{rest}}) != expected) refuse(name, "is damaged: its checksum is wrong");

  std::vector<std::string_view> fields;
  while (!rest.empty()) {
    const std::optional<std::size_t> length = take_number(rest, '\n');
    if (!length || *length >= rest.size()) refuse(name, "is damaged: a field is cut short");
    fields.push_back(rest.substr(0, *length));
    rest.remove_prefix(*length + 1);
  }
  return fields;
}

std::unique_ptr<FileLock> lock_checkpoint(const std::string& path) {
  auto lock = std::make_unique<FileLock>(path);
  if (lock->try_lock()) return lock;
  throw InputError(fmt::format(
      "--checkpoint {} is in use by another run; each run and each part needs a file of its own", path));
}

std::string read_checkpoint(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return "";
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) refuse(path, "is not a plain file");
  std::ifstream file(path, std::ios::binary);
  std::string bytes(std::min<std::uintmax_t>(size, magic.size()), 0);
  const auto read_from = [&](std::size_t at) {
    if (!file.read(bytes.data() + at, static_cast<std::streamsize>(bytes.size() - at)))
      refuse(path, "cannot be read");
  };
  read_from(0);
  if (bytes != magic) return bytes;
  bytes.resize(size);
  read_from(magic.size());
  return bytes;
}

void write_checkpoint(const std::string& path, std::span<const std::string_view> fields) {
  std::vector<std::string> lengths;
  for (const std::string_view field : fields) lengths.push_back(fmt::format("{}\n", field.size()));
  std::vector<std::string_view> pieces;
  for (std::size_t i = 0; i < fields.size(); ++i) pieces.insert(pieces.end(), {lengths[i], fields[i], "\n"});
  const std::string first_line = fmt::format("{}{} {}\n", magic, format_version, checksum(pieces));
  AtomicFile file(path);
  file.stream() << first_line;
  for (const std::string_view piece : pieces) file.stream() << piece;
  file.commit();
}

}  // namespace truce
