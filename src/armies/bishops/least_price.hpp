// The least that an army of bishops pays for its diagonals on one colour, by dynamic programming.
#pragma once

#include <vector>

namespace truce::armies {

/// A Ferrers board, with a price for each line. A row of length k meets the first k columns.
struct PricedLines {
  std::vector<int> row_lengths;  ///< ascending
  std::vector<int> price_by_length;

  [[nodiscard]] int column_length(int column) const;
  [[nodiscard]] long total() const;
};

/// The rows of one colour of a square board, and those of a triangle with this side.
std::vector<int> rows_of_colour(long side, int colour);
std::vector<int> rows_of_triangle(int side);

/// For each number of columns, and each number of squares from 0, the least price of those columns and of
/// rows that meet them in that many squares or more. A list ends before the first price that is too high.
using PriceTable = std::vector<std::vector<int>>;

/// For each number of squares up to `most`, the least price of lines that cross in that many or more, or
/// `too_high` if that is less. If there is a history, it gets the table before each row, and at the end.
std::vector<int> least_prices(const PricedLines& lines, int most, int too_high,
                              std::vector<PriceTable>* history = nullptr);

}  // namespace truce::armies
