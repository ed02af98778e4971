// The command's own reading and writing. The library opens no path that a question names.
#pragma once

#include <fstream>
#include <string>

#include "truce/truce.hpp"

namespace truce::cli {

/// Loads the board and the b-file, where the question names them.
void load_files(Question& question);

std::vector<PartFile> load_parts(const std::vector<std::string>& paths);

/// Standard output, or a file that is replaced only by a finished one.
class Output {
 public:
  /// An empty path is standard output. Throws OutputError.
  explicit Output(std::string path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  std::ostream& stream();
  [[nodiscard]] bool is_terminal() const;
  /// Returns false if the reader of a pipe has gone. Throws OutputError on any other failure.
  bool flush();
  /// Puts the file in place.
  void commit();

 private:
  std::string path_;
  std::string draft_;  // where the file grows; empty if it is written in place, as a device is
  std::ofstream file_;
};

}  // namespace truce::cli
