#include "cli/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <memory>

#include "truce/error.hpp"

namespace truce::cli {
namespace {

// The library refuses a file past its limit, so there is no need to read an endless one to the end.
constexpr std::size_t most_bytes = (std::size_t{64} << 20) + 1;

std::string read_file(const std::string& path, const std::string& other_reading) {
  const auto close = [](std::FILE* file) {
    if (file != stdin) std::fclose(file);
  };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
                                                         close);
  std::string bytes;
  for (char block[1 << 16];
       file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0 && bytes.size() < most_bytes;) {
    bytes.append(block, std::fread(block, 1, sizeof block, file.get()));
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError("'" + path + "' is not " + other_reading +
                     ", and cannot be read as a file: " + std::strerror(errno));
  }
  return bytes;
}

}  // namespace

void load_files(Question& question) {
  if (board_names_a_file(question.board))
    question.board_text = read_file(question.board, "a board size such as 8, 4x9 or 2n+1");
  if (!question.expect.empty() && expect_names_a_file(question.expect)) {
    question.expect_text = read_file(question.expect, "a claim for --expect such as 4*(n-1) or '>= n'");
  }
}

std::vector<PartFile> load_parts(const std::vector<std::string>& paths) {
  std::vector<PartFile> files;
  for (const std::string& path : paths)
    files.push_back({path == "-" ? "standard input" : path, read_file(path, "the result of a part")});
  return files;
}

Output::Output(std::string path) : path_(std::move(path)) {
  if (path_.empty()) return;
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path_, ignored);
  if (std::filesystem::is_regular_file(status)) path_ = std::filesystem::canonical(path_, ignored).string();
  if (!std::filesystem::exists(status) || std::filesystem::is_regular_file(status))
    draft_ = path_ + "." + std::to_string(getpid()) + ".tmp";
  file_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
  if (!file_) throw OutputError("cannot write " + path_ + ": " + std::strerror(errno));
}

Output::~Output() {
  if (!draft_.empty()) std::remove(draft_.c_str());
}

std::ostream& Output::stream() {
  return path_.empty() ? std::cout : file_;
}

bool Output::is_terminal() const {
  return path_.empty() && isatty(STDOUT_FILENO) != 0;
}

bool Output::flush() {
  if (stream().flush()) return true;
  if (errno == EPIPE) return false;
  throw OutputError("cannot write " + (path_.empty() ? "the output" : path_) + ": " + std::strerror(errno));
}

void Output::commit() {
  if (!flush() || draft_.empty()) return;
  const int descriptor = open(draft_.c_str(), O_WRONLY);
  const bool saved =
      descriptor >= 0 && fsync(descriptor) == 0 && std::rename(draft_.c_str(), path_.c_str()) == 0;
  const std::string cause = std::strerror(errno);
  if (descriptor >= 0) close(descriptor);
  if (!saved) throw OutputError("cannot write " + path_ + ": " + cause);
}

}  // namespace truce::cli
