// The lines round a board, whatever its form: titles and notes, rules, code fences, and a contest's numbers.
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
  numbers,  ///< one to three, as a contest gives sizes
  prose,
  fence,
};

/// The line must not be blank.
LineKind kind_of_line(std::string_view line, const Legend& legend);

/// The numbers of a line such as `3 4` or `3x4`; none unless it is all numbers, and at most three.
std::vector<int> numbers_of(std::string_view line);

/// Accounts for the lines between the boards of a file, in order.
class Surroundings {
 public:
  explicit Surroundings(Reading& reading) : reading_(reading) {}

  /// Sets a line aside. Its kind must not be `squares`.
  void add(std::string_view line, LineKind kind);
  /// The same for each line of some text. One that can only be squares is an error, which names `form` as
  /// what the file was taken for.
  void require_lines(std::string_view text, const std::string& form);

  void add(Grid grid);

  /// The boards, once the numbers have been held against them.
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
