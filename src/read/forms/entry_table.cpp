// row = square {square} | run      where a run is one entry with a character for each square

#include "read/forms/entry_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "read/forms/words.hpp"
#include "read/text.hpp"

namespace truce::forms {
namespace {

// Whether each row is one entry that is to be split into a square for each character. A number such as 1.0 is
// one square and is not split. But where digits name armies, `1.` is a piece and a free square.
bool is_all_runs(const EntryTable& table, const Reading& reading) {
  const auto is_run = [&](const Entries& row) {
    return row[0].mark.code == 0 || (reading.legend.names_armies() && row[0].size == 2);
  };
  const auto is_alone = [](const Entries& row) { return row.size() == 1; };
  return std::ranges::all_of(table.rows, is_alone) && std::ranges::any_of(table.rows, is_run);
}

// Splits each row's one entry into squares. A space within quotes is a square, unless free squares have a
// mark of their own, in which case it only separates squares.
void split_runs(EntryTable& table, Reading& reading) {
  const Source& source = reading.source;
  const bool spaces_part = shows_free_squares(table.text, reading.legend);
  for (Entries& row : table.rows) {
    std::string_view run = unquoted(row[0].text(source));
    row.clear();
    if (spaces_part && has_any_of(trimmed(run), " ")) {
      for_each_word(run, " ", [&](std::string_view word) { row.emplace_back(source, word); });
      reading.count_cells(row.size());
      continue;
    }
    reading.count_cells(std::max<std::size_t>(count_characters(run), 1) - 1);
    while (!run.empty()) {
      const std::uint32_t offset = source.offset_of(run);
      const char32_t code = take_character(run);
      row.emplace_back(Mark{code, offset}, source.offset_of(run) - offset);
    }
  }
}

void require_squares(const EntryTable& table, const Source& source) {
  for (const Entries& row : table.rows) {
    const auto bad = std::ranges::find(row, 0, [](const Entry& entry) { return entry.mark.code; });
    if (bad == row.end()) continue;
    const std::string_view text = trimmed(bad->text(source));
    source.fail(text,
                fmt::format("{} is not one square; {}", in_quotes(text),
                            has_any_of(text, decimal_digits)
                                ? "a matrix has only 0 and 1"
                                : "separate all the squares of a row or none, and write . for a free one"));
  }
}

void require_rectangle(const EntryTable& table, const Source& source) {
  const std::size_t width = table.rows[0].size();
  for (std::size_t i = 1; i < table.rows.size(); ++i) {
    const Entries& row = table.rows[i];
    if (row.size() == width) continue;
    source.fail(
        row.empty() ? source.offset_of(table.text) : row[std::min(width, row.size() - 1)].mark.offset,
        fmt::format(
            "row {} has {} squares, but row 1 has {}; make the rows equal, with * for a missing square",
            i + 1, row.size(), width));
  }
}

}  // namespace

Entry::Entry(const Source& source, std::string_view text)
    : Entry({mark_of(text), source.offset_of(text)}, text.size()) {}

Grid grid_of(EntryTable table, Reading& reading) {
  if (table.rows.empty()) return {{}, {}, table.text};
  if (is_all_runs(table, reading)) split_runs(table, reading);
  require_squares(table, reading.source);
  require_rectangle(table, reading.source);
  Grid grid{{std::ssize(table.rows), std::ssize(table.rows[0])}, {}, table.text};
  reading.require_small(grid.shape);
  grid.marks.reserve(grid.shape.rows * grid.shape.columns);
  for (const Entries& row : table.rows)
    std::ranges::transform(row, std::back_inserter(grid.marks), &Entry::mark);
  return grid;
}

}  // namespace truce::forms
