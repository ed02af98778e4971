// Reads the format of Boisvert, Pozo and Remington, "The Matrix Market Exchange Formats" (NIST, 1996).
//
// file = "%%MatrixMarket matrix" layout field symmetry, {"%" comment}, rows columns [count], {entry}
// entry = row column [value], from 1, in the coordinate layout; in the array layout, values by columns

#include "files/forms/market.hpp"

#include <fmt/format.h>

#include "files/forms/surroundings.hpp"
#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::forms {

std::optional<MarketMatrix> market_matrix(const Source& source) {
  std::string_view rest = trimmed(source.text());
  if (!rest.starts_with('%')) return std::nullopt;
  const std::string_view banner = take_line(rest);
  const std::string lower = lower_case(std::string(banner));
  const Words kind = words_of(lower, "% \t");
  if (kind.empty() || kind[0] != "matrixmarket") return std::nullopt;
  if (kind.size() != 5 || kind[1] != "matrix" || (kind[2] != "coordinate" && kind[2] != "array") ||
      kind[3] == "complex" || (kind[4] != "general" && kind[4] != "symmetric"))
    source.fail(banner, "truce reads a general or a symmetric matrix of integers, reals or a pattern");
  const bool is_sparse = kind[2] == "coordinate";
  const auto next_line = [&](std::size_t fields) {
    std::string_view line;
    while (!rest.empty() && (line.empty() || line.starts_with('%'))) line = trimmed(take_line(rest));
    if (line.empty() || line.starts_with('%')) source.fail(rest, "the file ends before its last entry");
    Words words = words_of(line, " \t");
    if (words.size() != fields) source.fail(line, fmt::format("this line should have {} numbers", fields));
    return words;
  };
  const auto number = [&](std::string_view word, long least, long most) {
    const int value = number_of(word).value_or(-1);
    if (value < least || value > most)
      source.fail(word, fmt::format("this should be from {} to {}", least, most));
    return value;
  };
  constexpr long most = 9'999'999;
  const Words size = next_line(is_sparse ? 3 : 2);
  MarketMatrix matrix{{number(size[0], 0, most), number(size[1], 0, most)}, kind[4] == "symmetric"};
  const auto [rows, columns] = matrix.shape;
  if (matrix.is_symmetric && rows != columns) source.fail(size[0], "a symmetric matrix must be square");
  for (int left = is_sparse ? number(size[2], 0, most) : 0; left > 0; --left) {
    const Words entry = next_line(kind[3] == "pattern" ? 2 : 3);
    matrix.entries.push_back(
        {number(entry[0], 1, rows) - 1, number(entry[1], 1, columns) - 1,
         entry.size() > 2 ? cell_of(entry[2], source) : Cell{'1', source.offset_of(entry[0])}});
  }
  for (int column = 0; !is_sparse && column < columns; ++column) {
    for (int row = matrix.is_symmetric ? column : 0; row < rows; ++row)
      matrix.entries.push_back({row, column, cell_of(next_line(1)[0], source)});
  }
  for (const std::string_view line : words_of(rest, "\n")) {
    if (!line.starts_with('%') && !trimmed(line).empty())
      source.fail(line, "there are more entries than the size says");
  }
  return matrix;
}

Divisions read_market(Reading& reading) {
  const std::optional<MarketMatrix> matrix = market_matrix(reading.source);
  if (!matrix) return {};
  if (reading.legend.has_regions()) reading.source.fail(0, "Matrix Market holds numbers, not regions");
  reading.require_small(matrix->shape);
  Table table{std::vector(matrix->shape.rows, Cells(matrix->shape.columns, {'0'})), reading.source.text()};
  for (const auto& [row, column, value] : matrix->entries) {
    if (table.rows[row][column].offset != 0) reading.source.fail(value.offset, "this entry is given twice");
    table.rows[row][column] = value;
    if (matrix->is_symmetric) table.rows[column][row] = value;
  }
  return only(std::move(table));
}

}  // namespace truce::forms
