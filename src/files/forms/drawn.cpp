// Divides a file of drawings or printed tables into boards. Boards are separated by blank lines, by titles
// and sizes, and by the borders of two frames. Wherever the lines allow another division, it is offered too.

#include <algorithm>
#include <set>

#include "files/forms/lines.hpp"
#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::forms {
namespace {

using Block = std::span<Line>;

// Calls `visit` with each stretch of rows and rules, and with each other line alone. Two rules together are
// the borders of two frames.
void for_each_block(Lines& lines, const std::function<void(Block)>& visit) {
  const auto are_parted = [](const Line& a, const Line& b) {
    return !is_in_board(a) || !is_in_board(b) || b.after_gap ||
           (a.kind == LineKind::rule && b.kind == LineKind::rule);
  };
  for (auto start = lines.begin(); start != lines.end();) {
    const auto last = std::min(std::adjacent_find(start, lines.end(), are_parted), lines.end() - 1);
    visit({std::exchange(start, last + 1), last + 1});
  }
}

bool join_at_gaps(Lines& lines) {
  bool has_changed = false;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (is_in_board(lines[i - 1]) && is_in_board(lines[i]) && (is_row(lines[i - 1]) || is_row(lines[i])))
      has_changed |= std::exchange(lines[i].after_gap, false);
  }
  return has_changed;
}

// A rule under the header, above a last line of labels, or between every two rows lies within one board.
bool part_at_rules(Lines& lines) {
  bool has_changed = false;
  for (std::size_t i = 2; i + 2 < lines.size(); ++i) {
    const auto are_rows = [&](std::size_t at) {
      return is_row(lines[at]) && is_row(lines[at + 1]) && !lines[at + 1].after_gap;
    };
    if (is_row(lines[i]) || !is_in_board(lines[i]) || !are_rows(i - 2) || !are_rows(i + 1)) continue;
    lines[i].kind = LineKind::rule;
    has_changed |= !std::exchange(lines[i + 1].after_gap, true);
  }
  return has_changed;
}

class Divider {
 public:
  explicit Divider(Reading& reading)
      : reading_(reading), source_(reading.source), legend_(reading.legend), lines_(lines_of(reading)) {}

  [[nodiscard]] Divisions divisions() const {
    Divisions all;
    const Blanks blanks = meaning_of_blanks();
    for (const bool has_margins : {false, true}) {
      if (blanks == (has_margins ? Blanks::absent : Blanks::outside)) continue;
      Lines lines = with_hollow_lines_settled(has_margins);
      if (!all.empty() && std::ranges::none_of(lines, is_in_board)) continue;
      if (is_double_spaced(lines)) join_at_gaps(lines);
      for_each_block(lines, [&](Block block) { settle_dashes(block); });
      const std::size_t first = all.size();
      all.push_back(divide(lines, has_margins));
      if (Lines other = lines; join_at_gaps(other)) {
        const bool is_regular = has_boards_alike(all.back());
        all.push_back(divide(other, has_margins));
        if (is_regular) all.back().account.assume(Premise::gap_within_board, 0);
      }
      if (Lines other = lines; part_at_rules(other)) all.push_back(divide(other, has_margins));
      if (Lines other = lines; part_at_sizes(other)) all.push_back(divide(other, has_margins));
      for (std::size_t i = first; has_margins && blanks == Blanks::squares && i < all.size(); ++i)
        all[i].account.assume(Premise::blank_margin, 0);
    }
    return all;
  }

 private:
  // Whether the boards all have the same height, of several rows, and all or none have a header.
  [[nodiscard]] bool has_boards_alike(const Division& division) const {
    std::set<std::pair<std::size_t, bool>> kinds;
    for (const Division::Place& place : division.places) {
      const std::vector<Cells>& rows = place.alternatives[0].rows;
      const bool has_header =
          rows[0].size() > 2 &&
          is_header({spanning(rows[0].front().text(source_), rows[0].back().text(source_))}, reading_);
      kinds.emplace(rows.size(), has_header);
    }
    return kinds.size() == 1 && kinds.begin()->first > 1;
  }

  // A row may also be the size of the rows below it, if such sizes account for all the rows that follow.
  bool part_at_sizes(Lines& lines) const {
    const auto rows_sized_by = [&](std::size_t at) -> std::size_t {
      const std::vector<int> size = numbers_of(lines[at].text);
      const bool fits = !size.empty() && size[0] > 1 && at + size[0] < lines.size() &&
                        (size.size() == 1 || std::cmp_equal(size[1], width_of(lines[at + 1].text, reading_)));
      return fits && std::ranges::all_of(std::span(lines).subspan(at + 1, size[0]), is_row) ? size[0] : 0;
    };
    const auto goes_on = [&](std::size_t at) {
      return at < lines.size() && is_row(lines[at]) && !lines[at].after_gap;
    };
    bool has_changed = false;
    for (std::size_t start = 0; start < lines.size(); ++start) {
      if (!is_row(lines[start]) || (start > 0 && is_row(lines[start - 1]) && goes_on(start))) continue;
      std::vector<std::size_t> sizes;
      std::size_t at = start;
      for (std::size_t rows = 0; (at == start || goes_on(at)) && (rows = rows_sized_by(at)) > 0;
           at += rows + 1)
        sizes.push_back(at);
      if (!sizes.empty() && at + 1 == lines.size() && is_end_mark(lines[at].text)) sizes.push_back(at++);
      if (sizes.empty() || goes_on(at)) continue;
      for (const std::size_t size : sizes) lines[size].kind = LineKind::numbers;
      has_changed = true;
      start = at - 1;
    }
    return has_changed;
  }

  enum class Blanks { absent, squares, either, outside };

  // Blank cells round the table are squares, unless it has a mark for free squares. With zeros, values or
  // tabs they then lie outside the board, and otherwise they may be either.
  [[nodiscard]] Blanks meaning_of_blanks() const {
    if (std::ranges::none_of(lines_, [](const Line& line) {
          return line.kind == LineKind::hollow || is_among(trimmed(line.text, "\"").data()[0], U",;&\t") ||
                 is_among(line.text.back(), U",;&\t\"");
        }))
      return Blanks::absent;
    if (legend_.has_values()) return Blanks::outside;
    bool has_zero = false;
    bool shows_free = false;
    bool by_tabs = true;
    for (const Line& line : lines_) {
      const Cells cells = is_row(line) ? filled_cells_of(line, reading_) : Cells();
      if (cells.empty() ||
          (cells.size() > (line.text.find_first_of(",;\t") == 0 ? 1 : 2) && counts_up(cells, source_)))
        continue;
      by_tabs = by_tabs && !has_any_of(line.text, ",;&");
      for (const Cell& cell : cells) {
        const std::string_view text = trimmed(cell.text(source_));
        const bool may_be_label = &cell == cells.data() && !(cells.size() > 1 && cells[1].is_bit());
        has_zero |= cell.mark == '0' && !may_be_label;
        shows_free |= (has_any_of(text, " ") && has_any_of(text, ".")) ||
                      (!cell.is_bit() && !number_of(text) && is_run_of_marks(unquoted(text), legend_) &&
                       shows_free_squares(text, legend_));
      }
    }
    if (legend_.names_blanks() || !(has_zero || shows_free)) return Blanks::squares;
    return has_zero || by_tabs ? Blanks::outside : Blanks::either;
  }

  // A line with only separators is a row if the rows near it use the same separator, and otherwise is blank.
  [[nodiscard]] Lines with_hollow_lines_settled(bool has_margins) const {
    Lines lines;
    const auto first = std::ranges::find_if(lines_, is_row);
    const Line* model = first != lines_.end() ? &*first : nullptr;
    bool follows_hollow = false;
    for (auto line = lines_.begin(); line != lines_.end(); ++line) {
      for (auto next = line;
           (line->after_gap || is_row(*line)) && next != lines_.end() && (next == line || !next->after_gap);
           ++next) {
        if (is_row(*next) && (model = &*next) != nullptr) break;
      }
      const bool is_hollow = line->kind == LineKind::hollow;
      const bool is_gap =
          is_hollow && (has_margins || (model == nullptr ? trimmed(line->text).empty()
                                                         : separator_of(line->text, legend_) !=
                                                               separator_of(model->text, legend_)));
      if (!is_gap)
        lines.push_back(
            {line->text, is_hollow ? LineKind::squares : line->kind, line->after_gap || follows_hollow});
      follows_hollow = is_gap;
    }
    return lines;
  }

  // Decides whether each line of dashes is a row or a rule. A line that could be either keeps its kind.
  void settle_dashes(Block block) const {
    using enum LineKind;
    if (std::ranges::count(block, dashes, &Line::kind) == 0) return;
    std::string marks;            // those of the other rows that are dashes
    const Line* model = nullptr;  // a row to compare with
    bool has_other_free = legend_.has_regions();
    for (const Line& line : block) {
      if (!is_row(line)) continue;
      if (model == nullptr || counts_up(cells_of(model->text, reading_), source_)) model = &line;
      for (const char mark : {'-', '_'}) {
        if (!legend_.has_values() && !has_any_of(marks, {&mark, 1}) && has_any_of(line.text, {&mark, 1}))
          marks += mark;
      }
      has_other_free =
          has_other_free ||
          (!legend_.has_weights() && (shows_free_squares(line.text, legend_) || has_any_of(line.text, "1") ||
                                      std::ranges::any_of(cells_of(line.text, reading_), &Cell::is_blank)));
    }
    const bool has_bars =
        std::ranges::any_of(block, [](const Line& line) { return has_any_of(line.text, "|"); });
    const bool is_lone = block.size() == 1 && std::ranges::any_of(lines_, is_row);
    const bool is_under_header = is_row(block[0]) && (legend_.has_values() || is_header(block[0], reading_));
    const auto kind_of = [&](const Line& line) {
      const char separator = separator_of(line.text, legend_);
      if (model == nullptr) return is_lone || (has_bars && separator != '|') ? rule : squares;
      if (separator != separator_of(model->text, legend_)) return rule;
      const bool is_second_with_bars = &line == block.data() + 1 && separator == '|';  // as in Markdown
      const bool rows_have_its_mark = has_any_of(line.text, marks);
      if (is_second_with_bars && is_under_header) return rows_have_its_mark ? dashes : rule;
      if (rows_have_its_mark)
        return is_second_with_bars && line.text.size() != block[0].text.size() ? dashes : squares;
      return !has_shape_of(line, model, reading_) ? rule : has_other_free ? dashes : squares;
    };
    for (Line& line : block) line.kind = line.kind == dashes ? kind_of(line) : line.kind;
  }

  [[nodiscard]] Division divide(Lines& lines, bool has_margins) const {
    Surroundings surroundings(reading_);
    Reading counter{source_, reading_.expected};
    for_each_block(lines, [&](Block block) {
      if (std::ranges::none_of(block, is_row)) {
        for (const Line& line : block) surroundings.add(line.text, line.kind);
        return;
      }
      Tables alternatives = tables_of(block, has_margins, reading_);
      for (const Cells& row : alternatives[0].rows)
        counter.count_cells(row.size() == 1 && !legend_.has_weights() ? count_characters(row[0].text(source_))
                                                                      : row.size());
      surroundings.add(std::move(alternatives));
    });
    return std::move(surroundings.finish()[0]);
  }

  const Reading& reading_;
  const Source& source_;
  const Legend& legend_;
  const Lines lines_;
};

}  // namespace

Divisions read_drawn(Reading& reading) {
  return Divider(reading).divisions();
}

}  // namespace truce::forms
