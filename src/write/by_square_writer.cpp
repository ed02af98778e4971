// Writes the counts of `--by-square`: a grid for people, or a row for each square for a spreadsheet.

#include <fmt/format.h>

#include "base/integer.hpp"
#include "model/board.hpp"
#include "request/indices.hpp"
#include "syntax/text.hpp"
#include "write/markup.hpp"

namespace truce {
namespace {

char mark_at(Square square, const Setting& setting) {
  return setting.marks.empty() ? '.' : setting.marks[square.row][square.column];
}

// Calls `visit(square, count)` for each square on which a piece may stand.
template <class Visit>
void for_each_count(const Count& count, const Setting& setting, Visit visit) {
  for (int row = 0; row < std::ssize(count.by_square); ++row) {
    for (int column = 0; column < std::ssize(count.by_square[row]); ++column) {
      if (!has_any_of("*# ", std::string{mark_at({row, column}, setting)}))
        visit(Square{row, column}, count.by_square[row][column]);
    }
  }
}

class BySquareWriter final : public Writer {
 public:
  BySquareWriter(Markup markup, std::ostream& out) : markup_(markup), out_(out) {}

  bool add(const Result& result) override {
    if (markup_ == Markup::csv) {
      add_rows(result);
    } else if (const auto* count = std::get_if<Count>(&result.answer)) {
      add_grid(result, *count);
    }
    return true;
  }

 private:
  void add_rows(const Result& result) {
    const Setting& setting = *result.setting;
    Row names;
    Row start;
    for (const auto& [axis, value] : indices_in(setting)) {
      names.push_back({axis});
      start.push_back(std::to_string(value));
    }
    if (setting.board_number) {
      names.emplace_back("board");
      start.push_back(std::to_string(*setting.board_number));
    }
    names.insert(names.end(), {"square", "row", "column", "occupied", "count"});
    if (!rows_) rows_.emplace(markup_, out_, names);
    const auto* count = std::get_if<Count>(&result.answer);
    if (count == nullptr) return;
    for_each_count(*count, setting,
                   [&, total = digits_of(count->value)](Square square, const Integer& occupied) {
                     Row row = start;
                     row.insert(row.end(), {name_of(square, setting), std::to_string(square.row),
                                            std::to_string(square.column), digits_of(occupied), total});
                     rows_->add(row);
                   });
  }

  void add_grid(const Result& result, const Count& count) {
    const Setting& setting = *result.setting;
    const std::string board = setting.board_number ? fmt::format("board {}", *setting.board_number) : "";
    const std::string indices = words_of_indices(indices_in(setting));
    const std::string place = board + (board.empty() || indices.empty() ? "" : ", ") + indices;
    out_ << (std::exchange(has_started_, true) ? "\n" : "");
    if (markup_ == Markup::text) {
      out_ << place << (place.empty() ? "" : ": ");
      return void(make_text_writer(out_, false)->add(result));
    }
    say(fmt::format("{}{}he {} of the placements is {}. The table counts only those that occupy each square:",
                    place, place.empty() ? "T" : ": t", result.question->weights ? "total weight" : "number",
                    digits_of(count.value)));
    write_table(markup_, out_, table_of(count, setting));
    for (const std::string& line : sure_squares_in(result)) say(as_sentence(line) + ".", true);
  }

  void say(const std::string& sentence, bool follows_table = false) {
    if (markup_ == Markup::html) return void(out_ << "<p>" << escaped(markup_, sentence) << "</p>\n");
    out_ << (follows_table ? "\n" : "") << escaped(markup_, sentence) << (follows_table ? "\n" : "\n\n");
  }

  static std::vector<Row> table_of(const Count& count, const Setting& setting) {
    if (setting.board && std::holds_alternative<GraphBoard>(setting.board->geometry)) {
      std::vector<Row> table{{"vertex", "occupied"}};
      for_each_count(count, setting, [&](Square square, const Integer& occupied) {
        table.push_back({name_of(square, setting), digits_of(occupied)});
      });
      return table;
    }
    std::vector<Row> table(1 + *setting.rows, Row(1 + *setting.columns));
    for (long column = 0; column < *setting.columns; ++column) table[0][1 + column] = file_name(column);
    for (long row = 0; row < *setting.rows; ++row) table[1 + row][0] = std::to_string(*setting.rows - row);
    for_each_count(count, setting, [&](Square square, const Integer& occupied) {
      table[1 + square.row][1 + square.column] = digits_of(occupied);
    });
    return table;
  }

  Markup markup_;
  std::ostream& out_;
  std::optional<TableStream> rows_;
  bool has_started_ = false;
};

}  // namespace

// Weights may cancel, so that their sums do not tell.
std::vector<std::string> sure_squares_in(const Result& result) {
  const auto& count = std::get<Count>(result.answer);
  if (count.value == 0 || result.question->weights) return {};
  std::string always;
  std::string never;
  for_each_count(count, *result.setting, [&](Square square, const Integer& occupied) {
    if (mark_at(square, *result.setting) == '.' && (occupied == 0 || occupied == count.value))
      (occupied == 0 ? never : always) += " " + name_of(square, *result.setting);
  });
  std::vector<std::string> lines;
  if (!always.empty()) lines.push_back("always occupied:" + always);
  if (!never.empty()) lines.push_back("never occupied:" + never);
  return lines;
}

std::unique_ptr<Writer> make_by_square_writer(Markup markup, std::ostream& out) {
  return std::make_unique<BySquareWriter>(markup, out);
}

}  // namespace truce
