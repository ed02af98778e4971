// Plots the values of a table against one of its indices, with a line for each value of the other.
#pragma once

#include <map>

#include "request/request.hpp"
#include "truce/result.hpp"
#include "write/picture/drawing.hpp"

namespace truce::picture {

class Plot {
 public:
  explicit Plot(const Request& request);

  void add(const Result& result);
  /// Nothing unless some line has two points.
  [[nodiscard]] std::optional<Drawing> draw() const;

 private:
  struct Span {
    long x;
    Integer lower;
    Integer upper;
  };

  void add(long line, Span span);

  std::string axes_;  // the last goes across, and any before it numbers the lines
  std::string across_;
  std::string up_;
  std::map<long, std::vector<Span>> lines_;
  bool is_cut_ = false;
  bool has_gaps_ = false;
};

}  // namespace truce::picture
