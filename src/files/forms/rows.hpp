// Splits the lines of one drawing or printed table into cells.
#pragma once

#include <span>

#include "files/forms/surroundings.hpp"

namespace truce::forms {

struct Line {
  std::string_view text;  ///< without the spaces round it
  LineKind kind = LineKind::squares;
  bool after_gap = false;  ///< a blank line comes before it
};

/// The character that separates the cells of a line: `|`, a comma, a semicolon, `&`, a tab or a space. It
/// is `[` if each cell has its own brackets, as in `[.][Q]`.
char separator_of(std::string_view line, const Legend& legend);

/// The cells of a line, without its frame.
Cells cells_of(std::string_view line, const Reading& reading);

/// The number of squares that a line would have as a row, labels included.
std::size_t width_of(std::string_view line, const Reading& reading);

/// The ways to split one board. Its lines are rows, rules, and dashes that may be either, with at least one
/// row. `has_margins` says that blank columns at the sides lie outside the board.
Tables tables_of(std::span<const Line> lines, bool has_margins, const Reading& reading);

}  // namespace truce::forms
