// Recognises the lines round a board, whatever its form: titles and notes, horizontal rules, Markdown's code
// fences, and the sizes and counts with which the input of a programming contest starts.
#pragma once

#include "files/forms/reading.hpp"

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

/// Whether the line starts as a comment does, with a sign and a space.
bool is_comment(std::string_view line);

/// The numbers of a line such as `3 4`, `3x4` or `# 3 4`; none unless it is all numbers, and at most three.
std::vector<int> numbers_of(std::string_view line);

/// Whether the line is all 0s or all -1s, as contests end their input.
bool is_end_mark(std::string_view line);

/// Collects the boards of a file and the lines between them. They must be added in the file's order.
class Surroundings {
 public:
  explicit Surroundings(const Reading& reading) : reading_(reading) {}

  /// Records a line that is no part of a board. Throws InputError unless it is known to be harmless.
  void add(std::string_view line, LineKind kind);
  /// Adds one board, given as the alternative ways to split it into cells.
  void add(Tables alternatives);
  void add(Table table);

  Divisions finish();

 private:
  const Reading& reading_;
  Division division_;
};

/// A file that is this table and nothing else.
Divisions only(Table table);

/// Checks the lines of numbers round this place of the division against its board. Throws InputError if they
/// are not the board's size, the number of boards or an end mark.
void check_sizes(const Division& division, std::size_t place, DrawnBoard& drawn, const Reading& reading,
                 Account& account);

}  // namespace truce::forms
