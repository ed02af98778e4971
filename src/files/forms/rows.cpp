// line = word {" " word}                        spaced, or a label and a run
//      | cell {separator cell}                CSV and its kin, where a cell may be blank or in quotes
//      | [label] "|" cell {"|" cell} "|" [label]
//      | [label] "|" squares "|" [label]        a frame
//      | [label] {"[" cell "]"} [label]

#include "files/forms/rows.hpp"

#include <algorithm>

#include "base/ticks.hpp"
#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::forms {
namespace {

// Calls `visit` with the position of each separator. Those within quotes or square brackets, as in R's label
// [1,], are skipped.
template <class Visit>
void for_each_separator(std::string_view line, char separator, Visit visit) {
  if (line.find(separator) == std::string_view::npos) return;
  tick(line.size());
  bool quoted = false;
  bool bracketed = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (line[at] == '[' || line[at] == ']') bracketed = line[at] == '[';
    if (line[at] == separator && !quoted && !bracketed) visit(at);
  }
}

Words parts_of(std::string_view line, char separator) {
  Words parts;
  std::size_t start = 0;
  for_each_separator(line, separator, [&](std::size_t at) {
    parts.push_back(line.substr(start, at - start));
    start = at + 1;
  });
  parts.push_back(line.substr(start));
  return parts;
}

Cells spaced_cells(std::string_view line, const Source& source, std::string_view separators = " \t|") {
  Cells words;
  for_each_word(line, separators, [&](std::string_view word) { words.push_back(cell_of(word, source)); });
  return words;
}

Cells boxes_of(std::string_view line, const Source& source) {
  Cells cells;
  for (;;) {
    const std::size_t open = line.find('[');
    const std::size_t close = line.find(']', open);
    const std::string_view outside = close == std::string_view::npos ? line : line.substr(0, open);
    std::ranges::copy(spaced_cells(outside, source), std::back_inserter(cells));
    if (close == std::string_view::npos) return cells;
    cells.push_back(cell_of(line.substr(open + 1, close - open - 1), source));
    line.remove_prefix(close + 1);
  }
}

// Whether the bars that split a line into these parts are a frame round the row, and not separators. One or
// two bars are a frame unless they have a square on every side, as in `. | . | *`.
bool is_framed(const Words& parts) {
  const auto is_filled = [](std::string_view part) { return !trimmed(part).empty(); };
  const auto is_long = [](std::string_view part) { return mark_of(part) == 0 && !number_of(trimmed(part)); };
  if (parts.size() == 3 && (!is_filled(parts[0]) || !is_filled(parts[2])))
    return !is_filled(parts[0]) || number_of(trimmed(parts[0]))
               ? !is_filled(parts[2]) || number_of(trimmed(parts[2]))
               : false;
  return parts.size() <= 3 && std::ranges::any_of(parts, [&](std::string_view part) {
           return is_long(part) &&
                  !std::ranges::all_of(trimmed(part), [](char c) { return is_letter(c) || c == ' '; });
         });
}

class Splitter {
 public:
  Splitter(std::span<const Line> lines, bool dashes_are_rules, const Reading& reading)
      : reading_(reading), source_(reading.source), legend_(reading.legend) {
    plain_.text = spanning(lines.front().text, lines.back().text);
    plain_.may_have_labels = true;
    for (const Line& line : lines) {
      if (line.kind != LineKind::rule && !(dashes_are_rules && line.kind == LineKind::dashes)) {
        rows_.push_back(line.text);
        continue;
      }
      plain_.account.set_aside(line.text, "a rule");
      plain_.has_header |= &line == lines.data() + 1 && rows_.size() == 1;
      inner_rules_ += !rows_.empty() && &line != &lines.back() ? 1 : 0;
      // An open grid is drawn as in noughts and crosses, with no bar beyond the outer squares.
      is_open_ |= !rows_.empty() && has_any_of(line.text, "+|") && trimmed(line.text).starts_with('-') &&
                  trimmed(line.text).ends_with('-');
    }
    if (legend_.has_weights() && inner_rules_ == 1 && rows_.size() > 2 &&
        lines[lines.size() - 2].kind == LineKind::rule && lines.back().kind != LineKind::rule &&
        has_any_of(rows_.back(), decimal_digits))
      plain_.account.assume(Premise::totals_are_squares, source_.offset_of(rows_.back()));
    plain_.has_header &= rows_.size() > 1 && (inner_rules_ == 1 || !legend_.has_values());
    separator_ = separator_of(rows_[rows_.size() / 2], legend_);
    if (rows_.size() == 2 && separator_ == ' ') separator_ = separator_of(rows_[0], legend_);
  }

  void add_tables(bool has_margins, Tables& tables) const {
    if (separator_ == '|' && !is_open_ && inner_rules_ == 0 && !legend_.has_values() && add_by_pitch(tables))
      return;
    Table& table = tables.emplace_back(plain_);
    Reading counter{source_, reading_.expected};
    for (const std::string_view row : rows_) counter.count_cells(add_row(row, table).size());
    if (has_margins && is_among(separator_, U",;&\t")) remove_margins(table);
    // A Markdown table must have a header, so one without labels has an empty one. That may also be a row, if
    // blanks are squares.
    if (separator_ != '|' || !table.has_header || inner_rules_ > 1 ||
        !std::ranges::all_of(table.rows[0], &Cell::is_blank))
      return;
    const std::string_view body = spanning(rows_[1], rows_.back());
    if (!shows_free_squares(body, legend_) && !has_any_of(body, "1")) tables.push_back(Table(table));
    tables.back().rows.erase(tables.back().rows.begin());
    tables.back().has_header = false;
    tables.back().account.set_aside(rows_[0], "an empty header");
  }

 private:
  const Cells& add_row(std::string_view row, Table& table) const {
    const bool has_bars = separator_of(row, legend_) == '|';
    Cells& cells = table.rows.emplace_back(is_open_ && has_bars ? Cells() : cells_of(row, reading_));
    for (const std::string_view part : is_open_&& has_bars ? parts_of(row, '|') : Words())
      cells.push_back(cell_of(part, source_));
    const bool framed = has_bars && !is_open_ && is_framed(parts_of(row, '|'));
    table.is_spaced |= separator_ == ' ' || framed;
    table.has_side_labels |= framed && number_of(trimmed(row.substr(0, row.find('|'))));
    return cells;
  }

  // Spaces inside a frame of bars are free squares if no other mark shows one, and then the result is true.
  // They still may be if a row has more spaces on one side of its marks than on the other. Every character is
  // then a square. But if every second one is a space in all the rows, those may only be spacing.
  bool add_by_pitch(Tables& tables) const {
    bool has_spaces = false;
    bool is_uneven = false;
    bool shows_free = false;
    for (const std::string_view row : rows_) {
      const Words parts = parts_of(row, '|');
      if (parts.size() == 1) continue;
      if (parts.size() != 3 || !is_framed(parts)) return false;
      const std::string_view run = trimmed(parts[1]);
      has_spaces |= has_any_of(parts[1], " \t");
      is_uneven |= run.size() > 1 && !has_any_of(run, " ") &&
                   2 * (run.data() - parts[1].data()) != std::ssize(parts[1]) - std::ssize(run);
      shows_free |= shows_free_squares(run, legend_) || has_any_of(run, "1") || Cell{mark_of(run)}.is_bit();
    }
    if (!has_spaces || (shows_free && !is_uneven)) return false;
    bool is_used[2] = {false, false};
    tables.push_back(by_pitch(1, 0, is_used));
    if (!is_used[0] || !is_used[1]) tables.push_back(by_pitch(2, is_used[0] ? 0 : 1, is_used));
    return !shows_free;
  }

  // `is_used` learns whether the even and the odd places have marks.
  Table by_pitch(std::size_t pitch, std::size_t first, std::span<bool> is_used) const {
    Table table = plain_;
    Reading counter{source_, reading_.expected};
    for (const std::string_view line : rows_) {
      const Words parts = parts_of(line, '|');
      Cells& row = table.rows.emplace_back(spaced_cells(parts[0], source_));
      if (parts.size() == 1) continue;
      table.has_side_labels |= !row.empty();
      std::size_t at = 0;
      for (std::string_view rest = parts[1], before; !(before = rest).empty(); ++at, counter.count_cells(1)) {
        is_used[at % 2] |= take_character(rest) != ' ';
        if (at % pitch == first)
          row.push_back(cell_of(before.substr(0, before.size() - rest.size()), source_));
      }
      std::ranges::copy(spaced_cells(parts[2], source_), std::back_inserter(row));
    }
    return table;
  }

  // Removes the columns at either side that are blank in every row.
  void remove_margins(Table& table) const {
    auto first = std::numeric_limits<std::ptrdiff_t>::max();
    std::ptrdiff_t end = 0;
    for (const Cells& row : table.rows) {
      first = std::min(first, std::ranges::find_if_not(row, &Cell::is_blank) - row.begin());
      end = std::max(
          end, std::find_if_not(row.rbegin(), row.rend(), std::mem_fn(&Cell::is_blank)).base() - row.begin());
    }
    if (first >= end) return;
    if (separator_ != '\t' && (first > 0 || end < std::ssize(table.rows[0])))
      table.account.set_aside(rows_[0], "having empty columns at its sides");
    for (Cells& row : table.rows) {
      row.erase(row.begin() + std::min(end, std::ssize(row)), row.end());
      row.erase(row.begin(), row.begin() + std::min(first, std::ssize(row)));
    }
  }

  const Reading& reading_;
  const Source& source_;
  const Legend& legend_;
  Words rows_;
  char separator_ = ' ';
  bool is_open_ = false;
  int inner_rules_ = 0;
  Table plain_;  // with no rows yet
};

}  // namespace

char separator_of(std::string_view line, const Legend& legend) {
  const auto count = [&](char separator) {
    std::size_t found = 0;
    if (!legend.knows(separator)) for_each_separator(line, separator, [&](std::size_t) { ++found; });
    return found;
  };
  if (count('|') > 0) return '|';
  if (legend.has_values() && count(';') > 0) return ';';  // commas may then be decimal points
  if (const char commonest = std::ranges::max(std::string_view(",;&"), {}, count); count(commonest) > 0)
    return commonest;
  if (std::ranges::count(line, '[') > 1 && line.find(',') == std::string_view::npos && !legend.knows('['))
    return '[';
  const std::string_view inner = trimmed(line);
  return has_any_of(mark_of(inner) != 0 ? line : inner, "\t") ? '\t' : ' ';
}

Cells cells_of(std::string_view line, const Reading& reading) {
  const Source& source = reading.source;
  const char separator = separator_of(line, reading.legend);
  if (separator == '[') return boxes_of(line, source);
  if (separator == ' ') return spaced_cells(line, source, " \t");
  Words parts = parts_of(line, separator);
  if (separator == '|') {
    if (is_framed(parts) && !has_only(line, "| \t")) return spaced_cells(line, source);
    if (trimmed(parts.back()).empty()) parts.pop_back();
    if (trimmed(parts.front()).empty()) parts.erase(parts.begin());
  }
  Cells cells;
  for (const std::string_view part : parts) cells.push_back(cell_of(part, source));
  return cells;
}

std::size_t width_of(std::string_view line, const Reading& reading) {
  const Cells cells = cells_of(line, reading);
  std::size_t width = 0;
  for (const Cell& cell : cells) {
    const std::string_view text = unquoted(cell.text(reading.source));
    const bool is_one = cell.mark != 0 || reading.legend.has_weights() ||
                        (cells.size() > 1 && (reading.legend.has_regions() || number_of(text)));
    width += is_one ? 1 : count_characters(text);
  }
  return width;
}

Tables tables_of(std::span<const Line> lines, bool has_margins, const Reading& reading) {
  Tables tables;
  Splitter(lines, false, reading).add_tables(has_margins, tables);
  if (std::ranges::count(lines, LineKind::dashes, &Line::kind) > 0)
    Splitter(lines, true, reading).add_tables(has_margins, tables);
  return tables;
}

}  // namespace truce::forms
