#include "run/proof_log.hpp"

#include <cassert>

namespace truce {

bool OrderedProofLog::add(std::size_t part, std::string& text, bool is_last) {
  constexpr std::size_t most_held_bytes = 1 << 27;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return is_closed_ || part == earliest_ || held_bytes_ < most_held_bytes; });
  if (is_closed_) return false;
  assert(part >= earliest_);  // the text of a finished part would never be written
  held_[part].text += text;
  held_[part].is_complete = is_last;
  held_bytes_ += text.size();
  text.clear();
  for (auto first = held_.begin(); first != held_.end() && first->first == earliest_;
       first = held_.erase(first)) {
    out_ << first->second.text;
    held_bytes_ -= first->second.text.size();
    earliest_ += first->second.is_complete ? 1 : 0;
  }
  changed_.notify_all();
  return true;
}

void OrderedProofLog::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

}  // namespace truce
