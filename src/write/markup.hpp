// Writes tables and text boards in each markup. Cells are escaped, so their text is never read as markup.
#pragma once

#include <string>
#include <vector>

#include "write/writers.hpp"

namespace truce {

using Row = std::vector<std::string>;

std::string escaped(Markup markup, const std::string& text);

/// The text with this sign for the x of each size such as 8x8.
std::string with_times_sign(const std::string& text, std::string_view sign);

/// The text with a capital first letter.
std::string as_sentence(std::string text);

/// Blocks of lines, as many abreast as fit the page.
std::string side_by_side(const std::vector<Row>& blocks, std::size_t page_width);

/// Writes a table whose first row is its header. In text, no column is padded to more than `most`.
void write_table(Markup markup, std::ostream& out, const std::vector<Row>& rows, std::size_t most = 50);

/// Writes a table a row at a time, except in LaTeX, which needs all the rows to lay them out.
class TableStream {
 public:
  /// In text, columns are padded to the header's width, or to `widths` if that is more.
  TableStream(Markup markup, std::ostream& out, const Row& header, std::vector<std::size_t> widths = {});
  /// The first `same` cells must be those of the last row.
  void add(const Row& row, std::size_t same = 0);
  void finish();

 private:
  Markup markup_;
  std::ostream& out_;
  std::vector<std::size_t> widths_;
  std::vector<Row> kept_;
  std::string line_;
  std::vector<std::size_t> ends_;  // of its cells
};

/// A board in plain text, with ranks and files, a line at a time.
struct BoardLayout {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t widest_cell = 1;
  std::string (*paint)(const std::string&) = nullptr;  ///< may wrap a cell in colour

  [[nodiscard]] std::string rank_line(std::size_t row, const Row& cells) const;
  [[nodiscard]] std::string files_line() const;
  [[nodiscard]] std::size_t width() const;
};

/// All the lines of a board in plain text.
Row board_lines(const Derivation::Cells& cells);

}  // namespace truce
