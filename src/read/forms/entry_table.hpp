// Rows of cells, from any form that has them, and the step from there to a grid.
#pragma once

#include <vector>

#include "read/forms/reading.hpp"

namespace truce::forms {

/// A stretch of the source between separators.
struct Entry {
  Entry(const Source& source, std::string_view text);
  Entry(Mark its_mark, std::size_t its_size) : mark(its_mark), size(static_cast<std::uint32_t>(its_size)) {}

  Mark mark;  ///< its code is 0 unless the entry is one square
  std::uint32_t size = 0;

  [[nodiscard]] bool is_blank() const { return mark.code == Mark::blank; }
  [[nodiscard]] std::string_view text(const Source& source) const {
    return source.text().substr(mark.offset, size);
  }
};

using Entries = std::vector<Entry>;

struct EntryTable {
  std::vector<Entries> rows;
  std::string_view text;
  bool is_spaced = false;        ///< spaces alone part its entries, so they must line up
  bool has_header = false;       ///< a rule sets off its first row
  bool has_side_labels = false;  ///< its first column stands outside a frame
};

/// Sets aside the labels of the columns and rows. Returns whether there were any for the columns.
bool remove_labels(EntryTable& table, Reading& reading);

/// Whether these entries count from a, 0 or 1.
bool counts_up(std::span<const Entry> entries, const Source& source);

/// The squares of a table that has no labels. An entry alone in its row may be the whole row, as in `..*.`.
Grid grid_of(EntryTable table, Reading& reading);

}  // namespace truce::forms
