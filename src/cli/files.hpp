// Reads the command's input files and writes its output. The library opens no path that a question names.
#pragma once

#include <optional>
#include <string>

#include "base/atomic_file.hpp"
#include "cli/arguments.hpp"

namespace truce::cli {

/// Loads the board, the b-file or the parts that the arguments name. Throws InputError if one of them, or the
/// checkpoint, is also the output.
void load_files(Arguments& arguments);

/// Standard output, or a file that is replaced only by a finished one.
class Output {
 public:
  /// With an empty path it writes to `standard`, which is standard output unless a certificate is streamed
  /// there. Throws OutputError.
  Output(std::string path, std::ostream& standard);

  std::ostream& stream();
  [[nodiscard]] bool is_terminal() const;
  /// Returns false if the reader of a pipe has gone. Throws OutputError on any other failure.
  bool flush();
  /// Puts the file in place. An unfinished one goes beside any old file, and a note says where.
  void commit(bool is_finished);

 private:
  std::string path_;
  std::ostream& standard_;
  std::optional<AtomicFile> file_;
};

}  // namespace truce::cli
