// line = word {" " word}                        spaced, or a label and a run
//      | entry {separator entry}                CSV and its kin, where an entry may be blank or in quotes
//      | [label] "|" entry {"|" entry} "|" [label]
//      | [label] "|" squares "|" [label]        a frame
//      | [label] {"[" entry "]"} [label]

#include "read/forms/rows.hpp"

#include <algorithm>

#include "read/forms/words.hpp"
#include "read/text.hpp"
#include "run/watch.hpp"

namespace truce::forms {
namespace {

using Parts = std::vector<std::string_view>;

// Calls `visit` with the position of each separator. Those within quotes or square brackets, as in R's label
// [1,], are skipped.
template <class Visit>
void for_each_separator(std::string_view line, char separator, Visit visit) {
  if (line.find(separator) == std::string_view::npos) return;
  pulse(line.size());
  bool quoted = false;
  bool bracketed = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (line[at] == '[' || line[at] == ']') bracketed = line[at] == '[';
    if (line[at] == separator && !quoted && !bracketed) visit(at);
  }
}

Parts parts_of(std::string_view line, char separator) {
  Parts parts;
  std::size_t start = 0;
  for_each_separator(line, separator, [&](std::size_t at) {
    parts.push_back(line.substr(start, at - start));
    start = at + 1;
  });
  parts.push_back(line.substr(start));
  return parts;
}

Entries words_of(std::string_view line, const Source& source) {
  Entries words;
  for_each_word(line, " \t|", [&](std::string_view word) { words.emplace_back(source, word); });
  return words;
}

Entries boxes_of(std::string_view line, const Source& source) {
  Entries entries;
  for (;;) {
    const std::size_t open = line.find('[');
    const std::size_t close = line.find(']', open);
    const std::string_view outside = close == std::string_view::npos ? line : line.substr(0, open);
    std::ranges::copy(words_of(outside, source), std::back_inserter(entries));
    if (close == std::string_view::npos) return entries;
    entries.emplace_back(source, line.substr(open + 1, close - open - 1));
    line.remove_prefix(close + 1);
  }
}

// Whether the bars that split a line into these parts are a frame round the row, and not separators. One or
// two bars are a frame unless they have a square on every side, as in `. | . | *`.
bool is_framed(const Parts& parts) {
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

class TableReader {
 public:
  TableReader(std::span<const Line> lines, Reading& reading)
      : reading_(reading), source_(reading.source), legend_(reading.legend) {
    table_.text = spanning(lines.front().text, lines.back().text);
    for (const Line& line : lines) {
      if (line.kind != LineKind::rule) {
        rows_.push_back(line.text);
        continue;
      }
      reading.set_aside(line.text, "a rule");
      table_.has_header |= &line == lines.data() + 1 && rows_.size() == 1;
      inner_rules_ += !rows_.empty() && &line != &lines.back() ? 1 : 0;
      // An open grid is drawn as in noughts and crosses, with no bar beyond the outer squares.
      is_open_ |= !rows_.empty() && has_any_of(line.text, "+|") && trimmed(line.text).starts_with('-') &&
                  trimmed(line.text).ends_with('-');
    }
    separator_ = separator_of(rows_[rows_.size() / 2], legend_);
    if (rows_.size() == 2 && separator_ == ' ') separator_ = separator_of(rows_[0], legend_);
  }

  Grid read(const std::function<bool()>& has_margins) {
    if (separator_ == '|' && !is_open_ && has_blanks_in_a_frame()) {
      split_by_pitch();
    } else {
      for (const std::string_view row : rows_) split(row);
    }
    if (separator_ == '|') remove_empty_header();
    if (has_any_of({&separator_, 1}, ",;&\t") && has_blank_margin() && has_margins()) remove_margins();
    const bool has_column_labels = remove_labels(table_, reading_);
    if (table_.is_spaced) require_alignment(has_column_labels);
    return grid_of(std::move(table_), reading_);
  }

 private:
  void split(std::string_view row) {
    const bool has_bars = separator_of(row, legend_) == '|';
    Entries& entries = table_.rows.emplace_back();
    if (is_open_ && has_bars) {
      for (const std::string_view part : parts_of(row, '|')) entries.emplace_back(source_, part);
    } else {
      entries = entries_of(row, reading_);
    }
    reading_.count_cells(entries.size());
    const bool framed = has_bars && !is_open_ && is_framed(parts_of(row, '|'));
    table_.is_spaced |= separator_ == ' ' || framed;
    table_.has_side_labels |= framed && number_of(trimmed(row.substr(0, row.find('|'))));
    if (entries.empty()) source_.fail(row, "this row has no squares; write . for a free one");
  }

  [[nodiscard]] std::optional<std::string_view> inside_frame(std::string_view row) const {
    const Parts parts = parts_of(row, '|');
    return parts.size() == 3 && is_framed(parts) ? std::optional(parts[1]) : std::nullopt;
  }

  // Whether the spaces inside a frame of bars are free squares. They are if no other mark shows a free
  // square. If one does, they still may be, when a row has more spaces on one side of its marks than on the
  // other.
  bool has_blanks_in_a_frame() {
    bool has_spaces = false;
    bool is_uneven = false;
    bool shows_free = false;
    for (const std::string_view row : rows_) {
      const std::optional<std::string_view> inside = inside_frame(row);
      if (!inside && has_any_of(row, "|")) return false;
      if (!inside) continue;
      const std::string_view run = trimmed(*inside);
      has_spaces |= run.size() < inside->size() || has_any_of(run, " ");
      is_uneven |= run.size() > 1 && !has_any_of(run, " ") &&
                   2 * (run.data() - inside->data()) != std::ssize(*inside) - std::ssize(run);
      shows_free |= shows_free_squares(run, legend_) || has_any_of(run, "1") || Mark{mark_of(run)}.is_bit();
    }
    return has_spaces && inner_rules_ == 0 &&
           (!shows_free || (is_uneven && reading_.supposes(Doubt::squares_are_spaced, table_.text)));
  }

  // Splits framed rows in which a space is a square. Normally every character is one square. But if every
  // second character is a space in all the rows, those may only be spacing, so both readings are tried.
  void split_by_pitch() {
    std::vector<Entries> insides;
    bool is_used[2] = {false, false};
    for (const std::string_view row : rows_) {
      Entries& entries = insides.emplace_back();
      for (std::string_view rest = inside_frame(row).value_or(""); !rest.empty();) {
        const std::string_view before = rest;
        is_used[entries.size() % 2] |= take_character(rest) != ' ';
        entries.emplace_back(source_, before.substr(0, before.size() - rest.size()));
      }
      reading_.count_cells(entries.size());
    }
    const bool is_spaced =
        !(is_used[0] && is_used[1]) && reading_.supposes(Doubt::squares_are_spaced, table_.text);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Parts parts = parts_of(rows_[i], '|');
      Entries& row = table_.rows.emplace_back(words_of(parts[0], source_));
      if (parts.size() == 1) continue;
      table_.has_side_labels |= !row.empty();
      for (std::size_t at = is_spaced && !is_used[0] ? 1 : 0; at < insides[i].size(); at += is_spaced ? 2 : 1)
        row.push_back(insides[i][at]);
      std::ranges::copy(words_of(parts[2], source_), std::back_inserter(row));
      if (row.empty()) source_.fail(rows_[i], "this row has no squares; write . for a free one");
    }
  }

  // A Markdown table must have a header, so one without labels has an empty one.
  void remove_empty_header() {
    if (!table_.has_header || table_.rows.size() < 2 || inner_rules_ > 1 ||
        !std::ranges::all_of(table_.rows[0], &Entry::is_blank))
      return;
    const std::string_view body = spanning(rows_[1], rows_.back());
    if (!shows_free_squares(body, legend_) && !has_any_of(body, "1") &&
        !reading_.supposes(Doubt::header_is_empty, table_.text))
      return;
    reading_.set_aside(rows_[0], "an empty header");
    table_.rows.erase(table_.rows.begin());
    table_.has_header = false;
  }

  [[nodiscard]] bool has_blank_margin() const {
    const auto& rows = table_.rows;
    return std::ranges::all_of(rows, [](const Entries& row) { return row.front().is_blank(); }) ||
           std::ranges::any_of(rows, [](const Entries& row) { return row.back().is_blank(); });
  }

  // Removes the columns at either side that are blank in every row. A column that is blank in only some rows
  // stays.
  void remove_margins() {
    std::size_t first = std::numeric_limits<std::size_t>::max();
    std::size_t end = 0;
    for (const Entries& row : table_.rows) {
      first = std::min<std::size_t>(first, std::ranges::find_if_not(row, &Entry::is_blank) - row.begin());
      end = std::max<std::size_t>(
          end,
          std::find_if_not(row.rbegin(), row.rend(), std::mem_fn(&Entry::is_blank)).base() - row.begin());
    }
    if (first >= end) return;
    if (separator_ != '\t') reading_.set_aside(rows_[0], "having empty columns at its sides");
    for (Entries& row : table_.rows) {
      row.erase(row.begin() + static_cast<std::ptrdiff_t>(std::min(end, row.size())), row.end());
      row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(std::min(first, row.size())));
      if (row.empty()) source_.fail(table_.text, "a row of this table has no squares");
    }
  }

  // Refuses a table whose spacing or indentation is uneven, since the extra spaces may stand for squares.
  void require_alignment(bool has_column_labels) {
    const std::vector<Entries>& rows = table_.rows;
    const auto gap_after = [](const Entry& entry, const Entry& next) {
      return next.mark.offset - entry.mark.offset - entry.size;
    };
    if (!has_column_labels && !shows_free_squares(table_.text, legend_) && !has_any_of(table_.text, "1")) {
      for (const Entries& row : rows) {
        const auto wide = std::ranges::adjacent_find(
            row, [&](const Entry& a, const Entry& b) { return gap_after(a, b) > 1; });
        if (wide != row.end() && !reading_.is_told(Doubt::spaces_mean_nothing))
          source_.fail(wide[1].mark.offset, "write . for a free square, not a space");
      }
    }
    const auto start = [&](const Entries& row) { return source_.column_at(row[0].mark.offset); };
    const auto lines_up = [&](const Entries& a, const Entries& b) {
      const bool are_numbers = a[0].mark.is_bit() && b[0].mark.is_bit();
      return start(a) == start(b) || (are_numbers && start(a) + a[0].size == start(b) + b[0].size) ||
             (is_after_label(a) && is_after_label(b));
    };
    // A paste often loses the indent of its first line.
    constexpr std::size_t usual_indent = 4;
    const bool lost_indent = rows.size() > 2 && start(rows[0]) == 1 && start(rows[1]) > usual_indent;
    for (std::size_t i = lost_indent ? 2 : 1; i < rows.size(); ++i) {
      if (rows[i].size() != rows[i - 1].size() || lines_up(rows[i], rows[i - 1]) ||
          reading_.is_told(Doubt::spaces_mean_nothing))
        continue;
      source_.fail(rows[i][0].mark.offset,
                   "this row is not indented like the one above; write * for a missing square");
    }
    if (lost_indent) reading_.say("its first row is read as if it were indented like the rest");
  }

  [[nodiscard]] bool is_after_label(const Entries& row) const {
    const std::string_view before = source_.text().substr(0, row[0].mark.offset);
    return !has_only(before.substr(before.rfind('\n') + 1), " \t|");
  }

  Reading& reading_;
  const Source& source_;
  const Legend& legend_;
  Parts rows_;
  char separator_ = ' ';
  bool is_open_ = false;
  int inner_rules_ = 0;
  EntryTable table_;
};

}  // namespace

char separator_of(std::string_view line, const Legend& legend) {
  const auto count = [&](char separator) {
    std::size_t found = 0;
    if (!legend.knows(separator)) for_each_separator(line, separator, [&](std::size_t) { ++found; });
    return found;
  };
  if (count('|') > 0) return '|';
  if (const char commonest = std::ranges::max(std::string_view(",;&"), {}, count); count(commonest) > 0)
    return commonest;
  if (std::ranges::count(line, '[') > 1 && line.find(',') == std::string_view::npos && !legend.knows('['))
    return '[';
  const std::string_view inner = trimmed(line);
  return has_any_of(mark_of(inner) != 0 ? line : inner, "\t") ? '\t' : ' ';
}

Entries entries_of(std::string_view line, const Reading& reading) {
  const Source& source = reading.source;
  const char separator = separator_of(line, reading.legend);
  if (separator == '[') return boxes_of(line, source);
  if (separator == ' ') {
    Entries words;
    for_each_word(line, " \t", [&](std::string_view word) { words.emplace_back(source, word); });
    return words;
  }
  Parts parts = parts_of(line, separator);
  if (separator == '|') {
    if (is_framed(parts) && !has_only(line, "| \t")) return words_of(line, source);
    if (trimmed(parts.back()).empty()) parts.pop_back();
    if (trimmed(parts.front()).empty()) parts.erase(parts.begin());
  }
  Entries entries;
  for (const std::string_view part : parts) entries.emplace_back(source, part);
  return entries;
}

std::size_t width_of(std::string_view line, const Reading& reading) {
  const Entries entries = entries_of(line, reading);
  std::size_t width = 0;
  for (const Entry& entry : entries) {
    const std::string_view text = unquoted(entry.text(reading.source));
    const bool is_one = entry.mark.code != 0 || (entries.size() > 1 && number_of(text));
    width += is_one ? 1 : count_characters(text);
  }
  return width;
}

Grid grid_of(std::span<const Line> lines, const std::function<bool()>& has_margins, Reading& reading) {
  return TableReader(lines, reading).read(has_margins);
}

}  // namespace truce::forms
