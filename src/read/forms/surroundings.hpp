// The lines round a board, whatever its form: titles and notes, horizontal rules, Markdown's code fences, and
// the sizes and counts with which the input of a programming contest starts.
#pragma once

#include <optional>
#include <vector>

#include "read/forms/reading.hpp"

namespace truce::forms {

/// What a line can be, judged by itself. Its neighbours may yet show that it is a row.
enum class LineKind {
  squares,  ///< it can be nothing but a row
  hollow,   ///< separators with nothing between them
  dashes,   ///< a rule, or a row of free squares
  rule,
  numbers,  ///< one to three numbers, which may be the size of a board
  prose,
  fence,
};

/// The line must not be blank.
LineKind kind_of_line(std::string_view line, const Legend& legend);

/// The numbers of a line such as `3 4` or `3x4`; none unless it is all numbers, and at most three.
std::vector<int> numbers_of(std::string_view line);

/// Collects the boards of a file and the lines between them. They must be added in the file's order.
class Surroundings {
 public:
  explicit Surroundings(Reading& reading) : reading_(reading) {}

  /// Records a line that is no part of a board. Its kind must not be `squares`.
  void add(std::string_view line, LineKind kind);
  /// Adds each line of the text. A line that can only be a row of squares is an error, whose message says
  /// that the file was read as `form`.
  void require_lines(std::string_view text, const std::string& form);

  void add(Grid grid);

  /// Checks any sizes and counts in the file against the boards, and returns the boards.
  Grids finish();

 private:
  struct Numbers {
    std::string_view line;
    std::size_t boards_before;
  };

  void check_sizes(std::span<const Numbers> lines, Dimensions shape);

  Reading& reading_;
  Grids grids_;
  std::vector<Numbers> numbers_;
};

}  // namespace truce::forms
