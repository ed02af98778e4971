// Finds the ways to trim labels and titles from a table. This is stage two in table.hpp. The table is offered
// both with and without each margin that looks like labels or a title. Nothing here chooses or prefers one.
//
// table  = [title] [labels] {[label] row [label]} [labels] [title]
// labels = [corner] (a b c ... | 0 1 2 ... | 1 2 3 ... | names, all different)
// label  = the row's number, counting up or down from 0 or 1; or its name

#include <algorithm>
#include <set>

#include "base/ticks.hpp"
#include "files/forms/surroundings.hpp"
#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::forms {
namespace {

// Next to a matrix of 0 and 1, a line such as 1 2 3 could be labels, or a row with wrong entries. It takes
// this many consecutive numbers to settle that they are labels.
constexpr std::size_t fewest_telling_numbers = 4;

// `is_first` means the top or the left.
class Trimmer {
 public:
  Trimmer(const Table& table, const Reading& reading)
      : table_(table), source_(reading.source), legend_(reading.legend) {}

  std::vector<Trim> trims() {
    std::vector<Trim> all{{{table_.rows.begin(), table_.rows.end()}, {}, table_.account}};
    if (!table_.may_have_labels || table_.rows.empty() || std::ranges::any_of(table_.rows, &Cells::empty))
      return all;
    const auto& rows = table_.rows;
    const Cells& row = rows[rows.size() / 2 - (rows.size() == 2 && counts_up(rows[1], source_) ? 1 : 0)];
    const Cell& inner = row[row.size() / 2];
    is_matrix_ = inner.is_bit() || (inner.mark == 0 && has_only(inner.text(source_), "01"));
    for (const auto cut : {&Trimmer::cut_title, &Trimmer::cut_column_labels, &Trimmer::cut_row_labels}) {
      for (const bool is_first : {true, false}) {
        for (std::size_t i = 0, before = all.size(); i < before; ++i) {
          if (Trim trim = all[i]; (this->*cut)(trim, is_first)) all.push_back(std::move(trim));
        }
      }
    }
    for (Trim& trim : all) {
      if (legend_.has_values() && !trim.labels.empty() && names_keys(word(trim.labels[0])))
        trim.account.assume(Premise::keys_are_squares, trim.labels[0].offset);
      for (const Cell* last :
           {trim.labels.empty() ? nullptr : &std::as_const(trim.labels).back(), table_.rows.back().data()}) {
        if (legend_.has_weights() && last != nullptr && names_totals(word(*last)))
          trim.account.assume(Premise::totals_are_squares, last->offset);
      }
      if (table_.is_spaced && !legend_.has_values()) check_alignment(trim);
    }
    return all;
  }

 private:
  [[nodiscard]] std::string_view word(const Cell& cell) const {
    return trimmed(unquoted(cell.text(source_)));
  }
  [[nodiscard]] std::string_view text_of(Row row) const {
    return spanning(row.front().text(source_), row.back().text(source_));
  }
  [[nodiscard]] bool is_square(const Cell& cell) const {
    if (cell.is_blank()) return false;
    return legend_.has_values() ? is_run_of_marks(word(cell), legend_)
                                : legend_.knows(cell.mark) || (is_matrix_ && cell.is_bit());
  }
  [[nodiscard]] bool are_squares(Row cells) const {
    return std::ranges::all_of(cells, [&](const Cell& cell) { return is_square(cell); });
  }
  [[nodiscard]] bool is_named(const Cell& cell) const {
    return cell.mark == 0 && is_name(word(cell), legend_);
  }
  [[nodiscard]] bool is_label(const Cell& cell) const {
    return label_number(cell, source_) || is_named(cell) || (is_letter(cell.mark) && !is_square(cell));
  }
  [[nodiscard]] bool are_different(Row cells) const {
    std::set<std::string_view> seen;
    return std::ranges::all_of(
        cells, [&](const Cell& cell) { return !cell.is_blank() && seen.insert(word(cell)).second; });
  }

  [[nodiscard]] bool is_numbering(Row side) const {
    const long count = std::ssize(side);
    return counts(side, source_, count, -1) || counts(side, source_, count - 1, -1) ||
           counts(side, source_, 1, 1) || counts(side, source_, 0, 1);
  }

  // Years and serial numbers may label weights.
  [[nodiscard]] bool is_serial(Row cells) const {
    const int first = label_number(cells[0], source_).value_or(0);
    return legend_.has_weights() && cells.size() > 2 && first >= 100 && counts(cells, source_, first, 1);
  }

  // Any word may name a region. But regions are wide, so a margin of squares seldom has names that are found
  // nowhere else for as many as half of its places.
  [[nodiscard]] bool has_own_names(Row margin, std::span<const Row> rest) const {
    std::set<std::string_view> own;
    std::size_t places = 0;
    const auto for_each_name = [&](Row row, const auto& visit) {
      tick(row.size());
      if (row.size() > 1 || margin.size() > 1)
        return (void)std::ranges::for_each(row, [&](const Cell& cell) { visit(word(cell)); });
      for (std::string_view run = word(row[0]), before; !(before = run).empty(); tick()) {
        take_character(run);
        visit(before.substr(0, before.size() - run.size()));
      }
    };
    for_each_name(margin, [&](std::string_view name) { places += 1, own.insert(name); });
    std::erase_if(own, [](std::string_view name) { return has_only(name, "*#."); });
    const std::size_t fewest = places > 3 || (margin.size() > 1 && margin[0].mark == 0) ? 2 : 3;
    const auto are_enough = [&] { return own.size() >= fewest && 2 * own.size() >= places; };
    for (const Row row : rest) {
      if (are_enough()) for_each_name(row, [&](std::string_view name) { own.erase(name); });
    }
    return are_enough();
  }

  // Among marks, one name must have a digit or more than two letters, because programs write pieces as bR.
  [[nodiscard]] bool are_names(Row cells, std::span<const Row> rest) const {
    if (legend_.has_regions()) return are_different(cells) && has_own_names(cells, rest);
    const auto is_long = [&](const Cell& cell) {
      return word(cell).size() > 2 || has_any_of(word(cell), decimal_digits);
    };
    return std::ranges::all_of(
               cells, [&](const Cell& cell) { return is_label(cell) && !label_number(cell, source_); }) &&
           are_different(cells) && (legend_.has_weights() || std::ranges::any_of(cells, is_long));
  }

  // Whether the names form a series such as V1 V2 V3, in which case the first does not head a column of keys.
  [[nodiscard]] bool is_series(Row names) const {
    const auto stem = [&](const Cell& cell) {
      const std::string_view name = trimmed(word(cell), "[,]0123456789");
      return name.size() < word(cell).size() ? name : name.substr(0, name.size() - 1);
    };
    return std::ranges::all_of(names, [&](const Cell& cell) { return stem(cell) == stem(names[0]); });
  }

  bool cut_title(Trim& trim, bool is_first) const {
    std::vector<Row>& rows = trim.rows;
    const std::size_t before = rows.size();
    for (; rows.size() > 1; rows.erase(is_first ? rows.begin() : rows.end() - 1)) {
      const Row row = is_first ? rows.front() : rows.back();
      const std::span<const Row> rest = std::span(rows).subspan(is_first ? 1 : 0, rows.size() - 1);
      const Row next = is_first ? rest.front() : rest.back();
      const auto is_prose = [&](Row line) { return kind_of_line(text_of(line), legend_) == LineKind::prose; };
      const bool fits = row.size() == next.size() &&
                        (row.size() > 1 || count_characters(word(row[0])) == count_characters(word(next[0])));
      // A strange line could equally be a title or a row. Other words are more likely a row with a fault.
      const bool is_strange =
          legend_.has_values() && fits &&
          ((is_comment(text_of(row)) && !is_comment(text_of(next))) ||
           (legend_.has_regions() && ((is_prose(row) && !is_prose(next)) || has_own_names(row, rest))));
      if ((!is_strange && (!is_prose(row) || legend_.has_regions())) || before - rows.size() > 3) break;
      if (!is_strange) trim.account.assume(Premise::wide_title, row[0].offset);
      trim.account.set_aside(text_of(row), "a title or note");
    }
    return rows.size() < before;
  }

  // Splits a row such as `abcd` into one label for each character. Any other row is returned as it is.
  [[nodiscard]] Cells spelt_out(Row row) const {
    const std::string_view text = word(row[0]);
    Cells letters;
    for (std::size_t i = 0; row.size() == 1 && text.size() <= 26 && i < text.size() && !legend_.has_weights();
         ++i)
      letters.push_back(cell_of(text.substr(i, 1), source_));
    return counts_up(letters, source_) ? letters : Cells(row.begin(), row.end());
  }

  // Whether a numbering may be labels though nothing in the layout says so. `depth` is the number of lines
  // that would be left beside it.
  bool may_be_labels(Row numbering, std::size_t depth, bool is_first, Account& account) const {
    const std::size_t length = numbering.size();
    if (!are_squares(numbering)) {
      const bool is_telling = is_digits(word(numbering[0])) ? !is_matrix_ || length >= fewest_telling_numbers
                                                            : length > 1 || numbering[0].mark == 0;
      if (!is_telling) account.assume(Premise::few_labels, numbering[0].offset);
      return true;
    }
    if (!legend_.has_values() || numbering[0].mark == 'A') return length > 2 && numbering[0].mark != 'A';
    return length >= (!is_first                                          ? fewest_telling_numbers
                      : depth > 1 && label_number(numbering[0], source_) ? 2
                                                                         : 3);
  }

  // Whether the first cell of a line may stand before labels. Among weights, those may be years or the like.
  [[nodiscard]] bool is_corner(Row line, bool is_first) const {
    const Row rest = line.subspan(1);
    if (!legend_.has_values())
      return !is_square(line[0]) && !label_number(line[0], source_) && counts_up(rest, source_);
    if (!is_first || (label_number(line[0], source_).value_or(0) != 0 && rest.size() < 3)) return false;
    const std::optional<int> first = label_number(rest[0], source_);
    const int step = label_number(rest[1], source_).value_or(0) - first.value_or(0);
    const bool is_even =
        first && step > 0 && (step == 1 || rest.size() > 2) && counts(rest, source_, *first, step);
    return counts_up(rest, source_) ||
           (!is_square(line[0]) && first && (is_even || names_keys(word(line[0]))));
  }

  bool cut_column_labels(Trim& trim, bool is_first) const {
    std::vector<Row>& rows = trim.rows;
    if (rows.size() < 2) return false;
    const Row line = is_first ? rows.front() : rows.back();
    rows.erase(is_first ? rows.begin() : rows.end() - 1);
    const Row next = is_first ? rows.front() : rows.back();
    const Cells all = spelt_out(line);
    Row labels = all;
    const bool has_side = next.size() > 1 && (is_label(next[0]) || legend_.has_regions());
    const bool has_corner = has_side && all.size() > 1 && !counts_up(all, source_) &&
                            (all[0].is_blank() || (all.size() > 2 && is_corner(all, is_first)));
    if (has_corner) labels = labels.subspan(1);
    if (labels.size() > 1 && labels.back().is_blank() && is_label(next.back()))
      labels = labels.first(labels.size() - 1);
    // Before weights, a word may just as well name a row.
    const bool has_sure_corner =
        all[0].is_blank() ||
        (legend_.has_weights() ? names_keys(word(all[0])) : !is_square(all[0]) || is_named(all[0]));
    const bool is_offset =
        has_side && (line.size() < next.size() || (labels.size() < all.size() && has_sure_corner));
    const bool is_ruled_off = is_first && table_.has_header;
    const bool is_shown =
        is_offset || (is_ruled_off && (legend_.has_values() ? !is_square(all[0]) || counts_up(labels, source_)
                                                            : !are_squares(labels)));
    if (counts_up(labels, source_)) {
      // In 1 2 3 above 4 5 6, the count goes on through the table.
      const bool goes_on = legend_.has_values() && counts(line, source_, 1, 1) &&
                           counts(next, source_, std::ssize(line) + 1, 1);
      if (!is_shown && (goes_on || !(may_be_labels(labels, rows.size(), is_first, trim.account) ||
                                     (legend_.has_regions() && has_own_names(line, rows)))))
        return false;
    } else if (!is_first || (labels.size() < 2 && !is_ruled_off) ||
               !(are_names(labels, rows) || is_serial(labels) ||
                 (legend_.has_values() && (is_ruled_off || is_offset || has_corner) &&
                  are_different(labels)))) {
      return false;
    }
    if (is_shown && (legend_.has_values() || counts_up(labels, source_)))
      trim.account.assume(Premise::labels_by_layout, line[0].offset);
    trim.account.set_aside(text_of(line), "labels of the columns");
    trim.labels.assign(labels.begin(), labels.end());
    return true;
  }

  bool cut_row_labels(Trim& trim, bool is_first) const {
    if (std::ranges::any_of(trim.rows, [](Row row) { return row.size() < 2; })) return false;
    Cells side;
    Cells first_cells;
    for (Row& row : trim.rows) {
      first_cells.push_back(row.front());
      side.push_back(is_first ? row.front() : row.back());
      row = row.subspan(is_first ? 1 : 0, row.size() - 1);
    }
    trim.account.set_aside(side[0].text(source_), "labels of the rows");
    const Row row = trim.rows[0];
    const long count = std::ssize(side);
    const bool is_numbered = is_numbering(side);
    if (!is_first && !trim.labels.empty() && row.size() == trim.labels.size() && are_squares(side) &&
        is_numbering(first_cells))
      return false;
    const Cell& next = is_first ? row.front() : row.back();
    const bool is_beside_run =
        next.mark == 0 && !legend_.has_weights() && is_run_of_marks(word(next), legend_) &&
        (!legend_.has_regions() || (row.size() == 1 && !number_of(word(next))) || next.size > 3);
    const bool has_no_label = !trim.labels.empty() && row.size() >= trim.labels.size();
    const bool is_bulleted = legend_.has_regions() && is_first && is_among(side[0].mark, U"->") &&
                             std::ranges::count(side, side[0].mark, &Cell::mark) == count;
    if (((is_numbered || is_bulleted) && is_beside_run) ||
        (is_first && table_.has_side_labels &&
         (is_numbered || (legend_.has_values() && are_different(side) && row.size() > 1)))) {
      trim.account.assume(Premise::labels_by_layout, side[0].offset);
      if (is_first && !is_beside_run && trim.labels.size() == row.size() + 1 &&
          !counts_up(trim.labels, source_))
        trim.labels.erase(trim.labels.begin());
      return true;
    }
    if (is_numbered && trim.labels.empty()) return may_be_labels(side, row.size(), is_first, trim.account);
    if (!is_first || has_no_label) {
      const auto could_be_label = [&](const Cell& cell) {
        return cell.mark == 0 || is_letter(cell.mark) || label_number(cell, source_);
      };
      return has_no_label &&
             (is_numbered ||
              (is_first && (legend_.has_values() || counts_up(side, source_) || !are_squares(side)) &&
               std::ranges::all_of(side, could_be_label) && are_different(side)));
    }
    const bool is_named_side = (legend_.has_regions() || !is_named(row.back())) && are_names(side, trim.rows);
    if (trim.labels.empty()) return is_named_side || is_serial(side);
    // The first label may then be a corner, which names the column of keys.
    const Cell corner = trim.labels[0];
    const bool is_header = !counts_up(trim.labels, source_);
    const bool has_keys = legend_.has_values() && is_header && !is_series(trim.labels) &&
                          are_different(side) && (legend_.has_regions() || count > 1);
    trim.labels.erase(trim.labels.begin());
    return !trim.labels.empty() &&
           (is_named_side || has_keys ||
            (is_numbered && (is_header || (legend_.has_values() && corner.mark == '0')) &&
             (count > 1 || !are_squares(side))));
  }

  // Uneven spacing or indentation may stand for squares.
  void check_alignment(Trim& trim) const {
    const std::vector<Row>& rows = trim.rows;
    if (trim.labels.empty() && !shows_free_squares(table_.text, legend_) && !has_any_of(table_.text, "1")) {
      for (const Row row : rows) {
        const auto wide = std::ranges::adjacent_find(
            row, [](const Cell& a, const Cell& b) { return b.offset - a.offset - a.size > 1; });
        if (wide != row.end()) return trim.account.assume(Premise::wide_gap, wide[1].offset);
      }
    }
    const auto start = [&](Row row) { return source_.column_at(row[0].offset); };
    const auto is_after_label = [&](Row row) {
      const std::string_view before = source_.text().substr(0, row[0].offset);
      return !has_only(before.substr(before.rfind('\n') + 1), " \t|");
    };
    const auto lines_up = [&](Row a, Row b) {
      return start(a) == start(b) || (is_after_label(a) && is_after_label(b)) ||
             (a[0].is_bit() && b[0].is_bit() && start(a) + a[0].size == start(b) + b[0].size);
    };
    // A paste often loses the indent of its first line.
    constexpr std::size_t usual_indent = 4;
    const bool lost_indent = rows.size() > 2 && start(rows[0]) == 1 && start(rows[1]) > usual_indent;
    if (lost_indent) trim.account.say("its first row is read as if it were indented like the rest");
    for (std::size_t i = lost_indent ? 2 : 1; i < rows.size(); ++i) {
      if (rows[i].size() == rows[i - 1].size() && !lines_up(rows[i], rows[i - 1]))
        return trim.account.assume(Premise::uneven_indent, rows[i][0].offset);
    }
  }

  const Table& table_;
  const Source& source_;
  const Legend& legend_;
  bool is_matrix_ = false;
};

}  // namespace

std::vector<Trim> trims_of(const Table& table, const Reading& reading) {
  return Trimmer(table, reading).trims();
}

}  // namespace truce::forms
