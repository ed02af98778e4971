// A proof log: the text of a search tree, in depth-first order however many threads write it.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "run/threads.hpp"

namespace truce {

/// Joins the texts of numbered parts, which are written at the same time. They must be started in order.
class OrderedProofLog {
 public:
  explicit OrderedProofLog(std::ostream& out) : out_(out) {}

  /// Takes the next text of a part, and empties it. While too much is held back, only the earliest part goes
  /// on, and the others wait here. Returns false once the log is closed.
  bool add(std::size_t part, std::string& text, bool is_last);
  void close();
  [[nodiscard]] bool is_closed() const { return is_closed_; }

 private:
  struct Held {
    std::string text;
    bool is_complete = false;
  };

  std::ostream& out_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::size_t, Held> held_;
  std::size_t held_bytes_ = 0;
  std::size_t earliest_ = 0;
  bool is_closed_ = false;
};

/// Writes a tree from its root down, in about this many parts. `expand(node, text, emit, worker)` appends the
/// node's text, and calls `emit` for each child, from the last to the first. If it returns true the node is a
/// solution. The text then breaks off, and this returns false.
template <class Node, class Expand>
bool write_tree(const Node& root, std::size_t wanted_parts, Expand expand, std::ostream& out, Run& run) {
  constexpr std::size_t block = 1 << 18;
  struct Part {
    std::string text;  // what comes before the node
    std::optional<Node> node;
  };
  std::vector<Part> parts{{"", root}};
  while (parts.size() < wanted_parts && parts.front().node) {
    std::vector<Part> next(1);
    for (const Part& part : parts) {
      run.poll();
      next.back().text += part.text;
      std::vector<Node> children;
      if (part.node &&
          expand(
              *part.node, next.back().text, [&](const Node& child) { children.push_back(child); }, 0))
        return false;
      for (; !children.empty(); children.pop_back()) {
        next.back().node = std::move(children.back());
        next.emplace_back();
      }
    }
    parts = std::move(next);
  }

  OrderedProofLog proof_log(out);
  const auto write_part = [&](std::size_t index, int worker) {
    std::string text = std::move(parts[index].text);
    std::vector<Node> stack;
    if (parts[index].node) stack.push_back(*parts[index].node);
    for (; !stack.empty(); tick(64)) {
      const Node node = std::move(stack.back());
      stack.pop_back();
      if (expand(
              node, text, [&](const Node& child) { stack.push_back(child); }, worker))
        return false;
      if (text.size() > block && !proof_log.add(index, text, false)) return false;
    }
    run.report(static_cast<double>(index) / static_cast<double>(parts.size()));
    return proof_log.add(index, text, true);
  };
  // A worker takes its parts here, so that none can be stopped while it holds one that the others wait for.
  std::atomic<std::size_t> next = 0;
  in_parallel(run, run.threads(), [&](std::size_t, int worker) {
    try {
      for (std::size_t index = next++; index < parts.size(); index = next++) {
        if (!write_part(index, worker)) return proof_log.close();
      }
    } catch (...) {
      proof_log.close();
      throw;
    }
  });
  return !proof_log.is_closed();
}

}  // namespace truce
