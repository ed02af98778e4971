// What the command says on standard error while it works.
#pragma once

#include <string>

#include "truce/truce.hpp"

namespace truce::cli {

class Notes {
 public:
  Notes();
  Notes(const Notes&) = delete;
  Notes& operator=(const Notes&) = delete;
  ~Notes() { clear_progress(); }

  [[nodiscard]] bool is_terminal() const { return terminal_; }
  void show(const Progress& progress);
  /// Says what a reader needs to know beside the result: the k that was chosen, why it stopped, and on a
  /// terminal the question as it was understood.
  void before(const Result& result);
  void clear_progress();

 private:
  bool terminal_;
  bool has_progress_ = false;
  std::shared_ptr<const Setting> last_setting_;
};

}  // namespace truce::cli
