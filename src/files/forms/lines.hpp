// Decides which lines of a drawing or a printed table are rows.
#pragma once

#include "files/forms/rows.hpp"

namespace truce::forms {

using Lines = std::vector<Line>;

/// The lines that are not blank. Only dashes and bare separators may yet turn out to be rows.
Lines lines_of(Reading& reading);

inline bool is_row(const Line& line) {
  return line.kind == LineKind::squares;
}

inline bool is_in_board(const Line& line) {
  return is_row(line) || line.kind == LineKind::rule || line.kind == LineKind::dashes;
}

bool is_double_spaced(const Lines& lines);
Cells filled_cells_of(const Line& line, const Reading& reading);
/// Whether the line has the same separator, number of cells and width as `row`. False if `row` is null.
bool has_shape_of(const Line& line, const Line* row, const Reading& reading);
/// Whether the line is empty, or looks like labels of the columns.
bool is_header(const Line& line, const Reading& reading);

}  // namespace truce::forms
