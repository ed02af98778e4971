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

/// What parts the entries of a line: `|`, `[` for entries in boxes, a comma, semicolon, `&`, tab or space.
char separator_of(std::string_view line, const Legend& legend);

/// The entries of a line, without its frame.
Entries entries_of(std::string_view line, const Reading& reading);

/// The squares that a line would have as a row, labels included.
std::size_t width_of(std::string_view line, const Reading& reading);

/// The lines are rows and rules, with at least one row. `has_margins` is whether blank entries round the
/// table lie outside the board.
Grid grid_of(std::span<const Line> lines, const std::function<bool()>& has_margins, Reading& reading);

}  // namespace truce::forms
