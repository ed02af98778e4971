#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace truce::serve {

/// A process that is given some input and then read from. It is killed if it outlives this.
class Child {
 public:
  /// Throws OutputError if it cannot be started.
  Child(std::vector<std::string> arguments, const std::string& input);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// The whole lines that arrive within the wait, which may be none; nothing once its output has ended.
  std::optional<std::string> read_lines(std::chrono::milliseconds wait);

  /// Waits for it, having killed it unless its output has ended. Returns whether it succeeded.
  bool finish();

 private:
  pid_t pid_ = 0;
  int socket_ = -1;
  bool ended_ = false;
  std::string unfinished_line_;
};

}  // namespace truce::serve
