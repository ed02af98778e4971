// table  = [labels] {[label] row [label]} [labels]
// labels = [corner] (a b c ... | 0 1 2 ... | 1 2 3 ... | names, all different)
// label  = the row's number, counting up or down from 0 or 1; or its name
//
// Labels that could also be read as squares are removed only if the layout shows that they are labels.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "read/forms/entry_table.hpp"
#include "read/forms/words.hpp"
#include "read/text.hpp"

namespace truce::forms {
namespace {

// Next to a matrix of 0 and 1, a line such as 1 2 3 could be labels, or a row with wrong entries. It takes
// this many consecutive numbers to settle that they are labels.
constexpr std::size_t fewest_telling_numbers = 4;

// The number in a label such as `3`, `3:` or, as R prints it, `[3,]`.
std::optional<int> label_number(const Entry& entry, const Source& source) {
  return number_of(trimmed(unquoted(entry.text(source)), "[],:)*"));
}

bool counts(std::span<const Entry> entries, const Source& source, long first, int step) {
  return std::ranges::all_of(entries, [&](const Entry& entry) {
    return label_number(entry, source) == std::exchange(first, first + step);
  });
}

class Labels {
 public:
  Labels(EntryTable& table, Reading& reading)
      : table_(table),
        rows_(table.rows),
        reading_(reading),
        source_(reading.source),
        legend_(reading.legend) {
    const Entries& row =
        rows_[rows_.size() / 2 - (rows_.size() == 2 && counts_up(rows_[1], source_) ? 1 : 0)];
    const Entry& inner = row[row.size() / 2];
    is_matrix_ = inner.mark.is_bit() || (inner.mark.code == 0 && has_only(inner.text(source_), "01"));
  }

  bool remove() {
    for (const bool top : {true, false}) {
      if (rows_.size() > 1) remove_column_labels(top);
    }
    for (const bool left : {true, false}) remove_row_labels(left);
    if (named_ == 0) return false;
    const Entries& row = rows_[0];
    const std::size_t width = row.size() == 1 && row[0].mark.code == 0
                                  ? count_characters(unquoted(row[0].text(source_)))
                                  : row.size();
    if (named_ != width && !(are_names_ && named_ == width + 1)) {
      source_.fail(place_, fmt::format("these are labels for {} columns, but the rows have {} squares",
                                       named_, width));
    }
    return true;
  }

 private:
  [[nodiscard]] bool is_square(const Entry& entry) const {
    return !entry.is_blank() && (legend_.knows(entry.mark.code) || (is_matrix_ && entry.mark.is_bit()));
  }
  [[nodiscard]] bool is_named(const Entry& entry) const {
    return entry.mark.code == 0 && is_name(entry.text(source_), legend_);
  }
  [[nodiscard]] bool are_squares(std::span<const Entry> entries) const {
    return std::ranges::all_of(entries, [&](const Entry& entry) { return is_square(entry); });
  }
  [[nodiscard]] bool could_label_a_row(const Entry& entry) const {
    return label_number(entry, source_) || is_named(entry) ||
           (is_letter(entry.mark.code) && !is_square(entry));
  }

  // Whether the entries are names, all different. At least one must have a digit or more than two letters,
  // because programs write pieces with two letters, such as bR.
  [[nodiscard]] bool are_names(std::span<const Entry> entries) const {
    std::set<std::string_view> seen;
    bool has_name = false;
    for (const Entry& entry : entries) {
      const std::string_view text = unquoted(entry.text(source_));
      const bool is_letter_alone = is_letter(entry.mark.code) && !is_square(entry);
      if ((!is_named(entry) && !is_letter_alone) || !seen.insert(text).second) return false;
      has_name = has_name || text.size() > 2 || has_any_of(text, decimal_digits);
    }
    return has_name;
  }

  // Splits a row such as `abcd` into one label for each character. Any other row is returned as it is.
  [[nodiscard]] Entries spelt_out(const Entries& row) const {
    const std::string_view text = trimmed(row[0].text(source_));
    if (row.size() > 1 || row[0].mark.code != 0 || text.size() > 26 || text.starts_with('[')) return row;
    Entries letters;
    for (std::size_t i = 0; i < text.size(); ++i) letters.emplace_back(source_, text.substr(i, 1));
    return counts_up(letters, source_) ? letters : row;
  }

  void remove_column_labels(bool top) {
    const Entries& line = top ? rows_.front() : rows_.back();
    const Entries& neighbour = top ? rows_[1] : rows_[rows_.size() - 2];
    const Entries all = spelt_out(line);
    std::span<const Entry> labels = all;
    const bool beside_label = could_label_a_row(neighbour[0]) && neighbour.size() > 1;
    const bool has_corner =
        beside_label && labels.size() > 1 && !is_square(labels[0]) &&
        (labels[0].is_blank() ||
         (labels.size() > 2 && !label_number(labels[0], source_) && counts_up(labels.subspan(1), source_)));
    if (has_corner && !counts_up(labels, source_)) labels = labels.subspan(1);
    if (labels.size() > 1 && labels.back().is_blank() && could_label_a_row(neighbour.back()))
      labels = labels.first(labels.size() - 1);
    const bool is_offset = beside_label && (labels.size() < all.size() || line.size() < neighbour.size());

    const bool counted = counts_up(labels, source_);
    if (!counted && !(top && (labels.size() > 1 || table_.has_header) && are_names(labels))) return;
    if (counted && !is_offset && !(top && table_.has_header && !are_squares(labels)) &&
        !stands_out(labels, Doubt::columns_are_labelled))
      return;
    place_ = spanning(line.front().text(source_), line.back().text(source_));
    reading_.set_aside(place_, "labels of the columns");
    named_ = labels.size();
    are_names_ = !counted;
    rows_.erase(top ? rows_.begin() : rows_.end() - 1);
  }

  // Whether entries in sequence, such as 1 2 3 or a b c, are labels, when nothing in the layout says so.
  bool stands_out(std::span<const Entry> labels, Doubt doubt) {
    if (are_squares(labels))
      return labels.size() > 2 && labels[0].mark.code != 'A' && reading_.supposes(doubt);
    const bool is_number = has_only(unquoted(labels[0].text(source_)), decimal_digits);
    const bool is_telling = is_number ? !is_matrix_ || labels.size() >= fewest_telling_numbers
                                      : labels.size() > 1 || labels[0].mark.code == 0;
    return is_telling || reading_.is_told(doubt);
  }

  void remove_row_labels(bool left) {
    if (std::ranges::any_of(rows_, [](const Entries& row) { return row.size() < 2; })) return;
    Entries labels;
    for (const Entries& row : rows_) labels.push_back(left ? row.front() : row.back());
    if (!are_row_labels(labels, left)) return;
    reading_.set_aside(labels[0].text(source_), "labels of the rows");
    for (Entries& row : rows_) row.erase(left ? row.begin() : row.end() - 1);
  }

  bool are_row_labels(const Entries& labels, bool left) {
    const Entries& row = rows_[0];
    const long count = std::ssize(labels);
    const bool numbered = counts(labels, source_, count, -1) || counts(labels, source_, count - 1, -1) ||
                          counts(labels, source_, 1, 1) || counts(labels, source_, 0, 1);
    const Entry& next = left ? row[1] : row[row.size() - 2];
    const bool is_beside_run = next.mark.code == 0 && is_run_of_marks(unquoted(next.text(source_)), legend_);
    const bool has_no_column_label = named_ > 0 && row.size() > named_;
    if (numbered && (is_beside_run || has_no_column_label || (left && table_.has_side_labels))) return true;
    if (left && has_no_column_label && !numbered && (counts_up(labels, source_) || !are_squares(labels))) {
      std::set<std::string_view> seen;
      return std::ranges::all_of(labels, [&](const Entry& label) {
        const bool could_be_label =
            label.mark.code == 0 || is_letter(label.mark.code) || label_number(label, source_);
        return could_be_label && seen.insert(trimmed(label.text(source_))).second;
      });
    }
    if (!numbered) return left && !is_named(row.back()) && are_names(labels);
    if (named_ == 0) return stands_out(labels, Doubt::rows_are_labelled);
    // A header of names may include one for the column that numbers the rows.
    return left && are_names_ &&
           (!are_squares(labels) || (count > 1 && reading_.supposes(Doubt::rows_are_labelled)));
  }

  EntryTable& table_;
  std::vector<Entries>& rows_;
  Reading& reading_;
  const Source& source_;
  const Legend& legend_;
  bool is_matrix_;
  std::size_t named_ = 0;  // the number of columns that have labels
  bool are_names_ = false;
  std::string_view place_;  // where those labels stand in the source
};

}  // namespace

bool counts_up(std::span<const Entry> entries, const Source& source) {
  long column = 0;
  const auto is_next_file = [&](const Entry& entry) {
    return entry.size < 20 &&
           lower_case(std::string(trimmed(unquoted(entry.text(source)), "* "))) == file_name(column++);
  };
  return !entries.empty() && (counts(entries, source, 0, 1) || counts(entries, source, 1, 1) ||
                              std::ranges::all_of(entries, is_next_file));
}

bool remove_labels(EntryTable& table, Reading& reading) {
  return !table.rows.empty() && Labels(table, reading).remove();
}

}  // namespace truce::forms
