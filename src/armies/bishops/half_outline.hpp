// The shape of the Ferrers board of half_board.hpp, with its rows and columns numbered in the same way. It
// stores no squares and works by arithmetic alone, so the side may be huge.
#pragma once

#include <algorithm>

namespace truce::armies {

class HalfOutline {
 public:
  HalfOutline(long side, int colour)
      : shortest_((side - colour) % 2 == 1 ? 1 : 2), rows_(side + 1 - shortest_) {}

  [[nodiscard]] long rows() const { return rows_; }
  [[nodiscard]] long columns() const { return rows_ == 0 ? 0 : row_length(rows_ - 1); }
  [[nodiscard]] long row_length(long row) const { return shortest_ + row / 2 * 2; }
  [[nodiscard]] long column_length(long column) const { return rows_ - rows_within(column); }

  /// The number of squares that are in both the first `rows` rows and the first `columns` columns.
  [[nodiscard]] long squares_before(long rows, long columns) const {
    const long whole = std::min(rows, rows_within(columns));
    return shortest_ * whole + whole / 2 * ((whole - 1) / 2) * 2 + (rows - whole) * columns;
  }

 private:
  // The number of rows that are no longer than this.
  [[nodiscard]] long rows_within(long length) const {
    return std::min(rows_, (length + 2 - shortest_) / 2 * 2);
  }

  long shortest_;
  long rows_;
};

}  // namespace truce::armies
