// Each line is first judged by itself (see `LineKind`). One that looks like something else, such as a title
// or a size, is still a row if it has the shape of the row beside it.

#include "files/forms/lines.hpp"

#include <algorithm>
#include <set>

#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::forms {
namespace {

bool is_prose(const Line& line) {
  return line.kind == LineKind::prose;
}

bool is_heading(const Line& line) {
  return is_comment(line.text) || line.text.ends_with(':');
}

// A quick, low estimate of the marks in a line, so that a file that is far too large is refused before it is
// taken apart. If the line has decimals such as 1.0, only its dots are counted.
std::size_t fewest_marks_in(std::string_view line) {
  const bool has_decimals =
      line.find("0.") != std::string_view::npos || line.find("1.") != std::string_view::npos;
  const std::u32string_view marks = has_decimals ? U"." : U".*#01";
  return std::ranges::count_if(line, [&](char byte) { return is_among(byte, marks); });
}

// Removes a comma or semicolon that only ends the row, as in a program, and does not separate its squares.
std::string_view without_terminator(std::string_view line, const Legend& legend) {
  const bool has_one = line.size() > 1 && is_among(line.back(), U",;") && !legend.knows(line.back());
  const std::string_view row = line.substr(0, line.size() - 1);
  return has_one && !has_any_of(row, ",;") && mark_of(row) == 0 && !is_name(row, legend) ? row : line;
}

class LineSorter {
 public:
  explicit LineSorter(Reading& reading)
      : reading_(reading), source_(reading.source), legend_(reading.legend) {}

  Lines lines() && {
    find_lines();
    if (legend_.has_values()) settle_rows_of_words();
    settle_numbers();
    settle_prose();
    return std::move(lines_);
  }

 private:
  void find_lines() {
    bool after_gap = false;
    for (std::string_view rest = source_.text(); !rest.empty();) {
      const std::string_view text = without_terminator(trimmed(take_line(rest), " "), legend_);
      if (!text.empty()) {
        reading_.count_cells(std::max<std::size_t>(1, legend_.has_values() ? 0 : fewest_marks_in(text)));
        lines_.push_back({text, kind_of_line(text, legend_), after_gap});
      }
      after_gap = text.empty();
    }
  }

  // The nearest line in this direction that may be a row, past any rules.
  [[nodiscard]] const Line* neighbour(const Line& line, int step) const {
    for (std::size_t i = &line - lines_.data(), rules = 0; rules < 3 && (i += step) < lines_.size();
         ++rules) {
      const LineKind kind = lines_[i].kind;
      if (kind == LineKind::squares || kind == LineKind::numbers) return &lines_[i];
      if (kind == LineKind::prose || kind == LineKind::fence) break;
    }
    return nullptr;
  }

  void settle_numbers() {
    bool has_size = false;
    for (Line& line : lines_) {
      if (line.kind == LineKind::numbers && are_numbers_a_row(line, has_size)) line.kind = LineKind::squares;
      has_size |= line.kind == LineKind::numbers;
    }
  }

  // A line of numbers is a row if it fits with a neighbouring row, or labels the columns. Below a row, it is
  // the size of another board only if an earlier board has a size too.
  [[nodiscard]] bool are_numbers_a_row(const Line& line, bool has_size) const {
    const Cells cells = cells_of(line.text, reading_);
    const Line* above = neighbour(line, -1);
    const Line* below = neighbour(line, 1);
    if (above != nullptr && !is_row(*above)) above = nullptr;
    const auto is_like = [&](const Line* other) { return has_shape_of(line, other, reading_); };
    if (labels_columns(line, above) || labels_columns(line, below)) return true;
    const bool is_under_row = above != nullptr && !line.after_gap;
    const auto is_squares = [&](const Cell& cell) {
      return cell.is_blank() || ((cell.mark != 0 || cells.size() == 1 || legend_.has_values()) &&
                                 is_run_of_marks(trimmed(cell.text(source_)), legend_));
    };
    if (!std::ranges::all_of(cells, is_squares)) {
      const auto is_labelled_like = [&](const Line* other) {
        const auto label =
            is_like(other) ? label_number(cells_of(other->text, reading_)[0], source_) : std::nullopt;
        return label && std::abs(*label - numbers_of(line.text)[0]) == 1;
      };
      const bool is_labelled_run = cells.size() == 2 && has_only(cells[1].text(source_), "01");
      if (legend_.has_values()) return is_under_row && !has_size;
      return cells.size() > 1 &&
             (is_labelled_run || std::all_of(cells.begin() + 1, cells.end(), is_squares)) &&
             (is_labelled_like(above) || is_labelled_like(below));
    }
    if (is_like(above) && (is_under_row || !has_size)) return true;
    if (is_under_row) return !has_size || (is_header(*above, reading_) && width(line) >= width(*above));
    if (cells.size() == 1 && heads_wider_rows(line)) return false;
    if (is_like(below))
      return cells.size() > 1 || is_row(*below) || is_run_of_marks(trimmed(below->text), legend_);
    if (below == nullptr) return above == nullptr || (is_like(above) && !is_end_mark(line.text));
    return legend_.has_values() && cells.size() == 3 && width(*below) < 3 &&
           is_like(neighbour(*below, 1));  // above a short row
  }

  [[nodiscard]] std::size_t width(const Line& line) const { return width_of(line.text, reading_); }

  // Whether the line numbers the columns of `row`. Above a single row of two squares, 1 2 is a size instead.
  [[nodiscard]] bool labels_columns(const Line& line, const Line* row) const {
    if (row == nullptr) return false;
    const Cells cells = filled_cells_of(line, reading_);
    const bool counts = cells.size() > 1 ? counts_up(cells, source_)
                                         : !legend_.has_weights() &&
                                               (line.text.starts_with("012") || line.text.starts_with("123"));
    return counts && width(*row) - width(line) <= 2 &&
           (legend_.has_values() || legend_.knows('2') || row < &line ||
            numbers_of(line.text) != std::vector{1, 2} || width(*row) != 2 || neighbour(*row, 1) != nullptr);
  }

  // Up to three numbers alone on their lines, above wider rows, are a count and sizes.
  [[nodiscard]] bool heads_wider_rows(const Line& line) const {
    const Line* next = &line;
    for (int i = 0;
         i < 3 && (next = neighbour(*next, 1)) != nullptr && (legend_.has_values() || !next->after_gap);
         ++i) {
      if (numbers_of(next->text).size() != 1 || width(*next) > 2) return width(*next) > width(line);
    }
    return false;
  }

  // Values may be words, whose rows are told from titles by being alike.
  void settle_rows_of_words() {
    Line* last = nullptr;
    for (Line& line : lines_) {
      if (is_in_board(line) && !is_row(line)) continue;
      const bool may_be_row = is_prose(line) && !is_heading(line) &&
                              (legend_.has_regions() || has_any_of(line.text, decimal_digits));
      if (may_be_row && !line.after_gap && has_shape_of(line, last, reading_))
        line.kind = last->kind = LineKind::squares;
      last = may_be_row ? &line : nullptr;
    }
  }

  // A line of words becomes a row if it fits the row next to it, working outwards from the certain rows.
  void settle_prose() {
    const auto may_be_row = [](const Line& line) {
      return is_row(line) || line.kind == LineKind::hollow || line.kind == LineKind::dashes;
    };
    if (std::ranges::none_of(lines_, may_be_row)) {
      for (Line& line : lines_)
        line.kind = is_prose(line) && !is_heading(line) ? LineKind::squares : line.kind;
    }
    const bool ignores_gaps = is_double_spaced(lines_);
    const auto spread = [&](std::size_t i, int step) {
      const Line* row = is_prose(lines_[i]) ? neighbour(lines_[i], step) : nullptr;
      if (row != nullptr && is_row(*row) && (ignores_gaps || !lines_[step > 0 ? i + 1 : i].after_gap) &&
          is_prose_a_row(lines_[i], *row, step > 0))
        lines_[i].kind = LineKind::squares;
    };
    for (std::size_t i = 0; i < lines_.size(); ++i) spread(i, -1);
    for (std::size_t i = lines_.size(); i-- > 0;) spread(i, 1);
    // Words between two rows are a title only if the file's first board has one too.
    if (std::any_of(lines_.begin(), std::ranges::find_if(lines_, is_row), is_prose)) return;
    for (std::size_t i = 1; i + 1 < lines_.size(); ++i) {
      if (is_prose(lines_[i]) && is_row(lines_[i - 1]) && is_row(lines_[i + 1]) && !lines_[i].after_gap &&
          !lines_[i + 1].after_gap)
        lines_[i].kind = LineKind::squares;
    }
  }

  // A header of names counts as a row here, so that the next stage sees which columns are labelled.
  [[nodiscard]] bool is_prose_a_row(const Line& line, const Line& row, bool is_above) const {
    const Cells words = cells_of(line.text, reading_);
    const Cells squares = cells_of(row.text, reading_);
    const char separator = separator_of(row.text, legend_);
    if (legend_.has_weights() && is_heading(line)) return false;
    // A row with a long name, or with cells missing, must not pass for a note.
    const auto is_weight = [&](const Cell& word) {
      return is_run_of_marks(trimmed(word.text(source_)), legend_);
    };
    const bool is_last =
        !is_above && (&line == &lines_.back() || (&line)[1].after_gap || (&line)[1].kind == LineKind::fence);
    if (legend_.has_weights() &&
        ((words.size() > 2 && std::all_of(words.end() - 2, words.end(), is_weight)) ||
         (is_last && (std::ranges::any_of(words, is_weight) ||
                      (separator != ' ' && separator_of(line.text, legend_) == separator)))))
      return true;
    const auto is_shared = [&](const Cell& word) {
      const auto text = [&](const Cell& cell) { return trimmed(cell.text(source_)); };
      return is_name(text(word), legend_) && std::ranges::count(squares, text(word), text) > 0;
    };
    if (legend_.has_regions() && std::ranges::any_of(words, is_shared)) return true;
    if (separator_of(line.text, legend_) != separator || (legend_.has_values() && line.text.ends_with(':')))
      return false;
    const auto is_run = [&](const Cell& cell) {
      return cell.mark == 0 && !legend_.has_values() && !is_name(cell.text(source_), legend_) &&
             !label_number(cell, source_);
    };
    if (squares.size() == 1 || (separator == ' ' && std::ranges::any_of(squares, is_run)))
      return has_shape_of(line, &row, reading_) ||
             (legend_.names_armies() && words.size() == 1 && is_run_of_marks(line.text, legend_));
    const auto end_of = [&](const Cell& cell) {
      return source_.column_at(cell.offset) + count_characters(cell.text(source_));
    };
    if (separator == ' ' && is_above && words.size() + 1 == squares.size())
      return line.text.starts_with('"') ||
             (source_.column_at(words[0].offset) > end_of(squares[0]) &&
              (end_of(words.back()) == end_of(squares.back()) ||
               words.back().text(source_).ends_with(std::to_string(words.size()))));
    if (words.size() != squares.size()) return false;
    if (separator != ' ') {
      const bool is_title_cell = std::ranges::count_if(words, std::not_fn(&Cell::is_blank)) == 1;
      return !is_title_cell ||
             (!shows_free_squares(row.text, legend_) && std::ranges::any_of(squares, &Cell::is_blank));
    }
    if (legend_.has_values()) return true;
    std::set<std::string_view> different;
    for (const Cell& word : words) different.insert(word.text(source_));
    const auto single = std::ranges::count_if(words, [](const Cell& word) { return word.mark != 0; });
    return 2 * single >= std::ssize(words) || different.size() < words.size() ||
           std::ranges::all_of(words, [](const Cell& word) { return word.size <= 2; });
  }

  Reading& reading_;
  const Source& source_;
  const Legend& legend_;
  Lines lines_;
};

}  // namespace

Lines lines_of(Reading& reading) {
  return LineSorter(reading).lines();
}

bool is_double_spaced(const Lines& lines) {
  const auto touch = [](const Line& a, const Line& b) {
    return is_in_board(a) && is_in_board(b) && !b.after_gap;
  };
  return std::ranges::count_if(lines, is_row) > 1 && std::ranges::adjacent_find(lines, touch) == lines.end();
}

Cells filled_cells_of(const Line& line, const Reading& reading) {
  Cells cells = cells_of(line.text, reading);
  std::erase_if(cells, std::mem_fn(&Cell::is_blank));
  return cells;
}

bool has_shape_of(const Line& line, const Line* row, const Reading& reading) {
  return row != nullptr &&
         separator_of(line.text, reading.legend) == separator_of(row->text, reading.legend) &&
         cells_of(line.text, reading).size() == cells_of(row->text, reading).size() &&
         width_of(line.text, reading) == width_of(row->text, reading);
}

bool is_header(const Line& line, const Reading& reading) {
  const Cells cells = filled_cells_of(line, reading);
  return cells.empty() || counts_up(cells, reading.source) ||
         is_name(cells.back().text(reading.source), reading.legend);
}

}  // namespace truce::forms
