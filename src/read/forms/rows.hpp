// From the lines of one drawing or printed table to its grid.
#pragma once

#include <span>

#include "read/forms/entry_table.hpp"
#include "read/forms/surroundings.hpp"

namespace truce::forms {

struct Line {
  std::string_view text;  ///< without the spaces round it
  LineKind kind = LineKind::squares;
  bool after_gap = false;  ///< a blank line comes before it
};

/// The character that separates the entries of a line: `|`, a comma, a semicolon, `&`, a tab or a space. It
/// is `[` if each entry has its own brackets, as in `[.][Q]`.
char separator_of(std::string_view line, const Legend& legend);

/// The entries of a line, without its frame.
Entries entries_of(std::string_view line, const Reading& reading);

/// The number of squares that a line would have as a row, labels included.
std::size_t width_of(std::string_view line, const Reading& reading);

/// Reads one board. Its lines are rows and horizontal rules, with at least one row. `has_margins` says
/// whether blank entries round the table lie outside the board.
Grid grid_of(std::span<const Line> lines, const std::function<bool()>& has_margins, Reading& reading);

}  // namespace truce::forms
