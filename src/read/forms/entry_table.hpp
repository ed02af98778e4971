// A table of entries, which is what drawings, lists and LaTeX are first split into, and the step from such a
// table to a grid.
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
  bool is_spaced = false;        ///< only spaces separate its entries, so they must line up
  bool has_header = false;       ///< a horizontal line follows its first row
  bool has_side_labels = false;  ///< its first column stands outside a frame
};

/// Removes the labels of the columns and rows. Returns whether there were any for the columns.
bool remove_labels(EntryTable& table, Reading& reading);

/// Whether the entries are a, b, c and so on, or consecutive numbers from 0 or 1.
bool counts_up(std::span<const Entry> entries, const Source& source);

/// The squares of a table that has no labels. An entry alone in its row may be the whole row, as in `..*.`.
Grid grid_of(EntryTable table, Reading& reading);

}  // namespace truce::forms
