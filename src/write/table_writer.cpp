// Writes results as a table: one row for each result, or a two-way table with one cell for each. In the first
// kind the columns follow from the question, so that rows can be written as they are found.

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "base/integer.hpp"
#include "request/indices.hpp"
#include "write/markup.hpp"
#include "write/prose.hpp"

namespace truce {
namespace {

// A table with one cell for each result. One index gives the row, and another gives the column.
class TwoWayTable {
 public:
  // The two indices, if each of the question's results can be one cell.
  static std::optional<std::string> axes_for(const Request& request);

  TwoWayTable(Markup markup, const Request& request, std::string axes, std::ostream& out);
  void add(const Result& result);
  void finish();

 private:
  [[nodiscard]] Row header() const;
  [[nodiscard]] Row row_of(long row) const;

  Markup markup_;
  std::string axes_;
  std::ostream& out_;
  long first_column_;
  bool shows_k_;  // truce chose it for each cell
  std::set<long> columns_;
  std::map<long, std::map<long, std::string>> cells_;
  std::optional<TableStream> stream_;  // armies come slowly and in narrow cells, so their rows do not wait
};

std::optional<std::string> TwoWayTable::axes_for(const Request& request) {
  const Question& question = request.question;
  const std::string axes = request.axes == "c" && !question.n.empty() ? "nc" : request.axes;
  const bool has_more = request.lists || !question.expect.empty() || question.count || question.probability ||
                        request.axes_of_terms() != request.axes;
  return axes.size() == 2 && !has_more && request.order == Request::Order::unsaid ? std::optional(axes)
                                                                                  : std::nullopt;
}

TwoWayTable::TwoWayTable(Markup markup, const Request& request, std::string axes, std::ostream& out)
    : markup_(markup),
      axes_(std::move(axes)),
      out_(out),
      first_column_(request.first_size.value_or(0)),
      shows_k_(request.sizes == Request::Sizes::chosen) {
  if (axes_[1] != 'c' || request.colors.empty()) return;
  columns_ = {request.colors.begin(), request.colors.end()};
  std::vector<std::size_t> widths(1 + columns_.size(), 7);
  widths[0] = 3;
  stream_.emplace(markup, out, header(), widths);
}

Row TwoWayTable::header() const {
  Row header{{axes_[0]}};
  for (const long column : columns_) header.push_back(fmt::format("{}={}", axes_[1], column));
  return header;
}

Row TwoWayTable::row_of(long row) const {
  Row cells{std::to_string(row)};
  for (const long column : columns_)
    cells.push_back(cells_.at(row).contains(column) ? cells_.at(row).at(column) : "");
  return cells;
}

// A result that was stopped may not know its column, and then it takes the next.
void TwoWayTable::add(const Result& result) {
  if (!index_of(result, axes_[0])) return;  // it was stopped while its board was read
  const long row = *index_of(result, axes_[0]);
  std::map<long, std::string>& cells = cells_[row];
  const long next = stream_         ? *std::next(columns_.begin(), std::ssize(cells))
                    : cells.empty() ? first_column_
                                    : cells.rbegin()->first + 1;
  const long column = index_of(result, axes_[1]).value_or(next);
  const auto* count = std::get_if<Count>(&result.answer);
  cells[column] = count != nullptr ? digits_of(count->value) : summary_of(result);
  if (shows_k_ && count != nullptr && count->k) cells[column] += fmt::format(" (k={})", *count->k);
  columns_.insert(column);
  if (!stream_ || cells.size() < columns_.size()) return;
  stream_->add(row_of(row));
  cells_.erase(row);
}

void TwoWayTable::finish() {
  std::vector<Row> rows{header()};
  for (const auto& [row, cells] : cells_) rows.push_back(row_of(row));
  if (!stream_) return write_table(markup_, out_, rows);
  if (rows.size() > 1) stream_->add(rows[1]);
  stream_->finish();
}

struct Column {
  std::string name;
  std::function<std::string(const Result&)> cell;  // null for the placement, which comes last
  std::size_t width = 0;
};

template <class T>
std::string text_of(const std::optional<T>& value) {
  if (!value) return "";
  if constexpr (std::is_integral_v<T>) {
    return std::to_string(*value);
  } else {
    return value->get_str();
  }
}

// A column that is empty for results of any other kind.
template <class Answer, class Cell>
Column of(std::string name, Cell cell, std::size_t width = 0) {
  return {std::move(name),
          [cell](const Result& result) {
            const auto* answer = std::get_if<Answer>(&result.answer);
            return answer != nullptr ? std::string(cell(*answer)) : "";
          },
          width};
}

// Writes the squares of placements by name. For a list, it remembers the names.
class SquaresText {
 public:
  void write(const Result& result, bool goes_on, std::string& text) {
    constexpr long most_squares = 1 << 16;
    const Setting& setting = *result.setting;
    const Placement* placement = placement_in(result);
    text.clear();
    if (placement == nullptr) return;
    names_.resize(
        goes_on && *setting.rows * *setting.columns <= most_squares ? *setting.rows * *setting.columns : 0);
    for (std::size_t group = 0; group < placement->size(); ++group) {
      if (group > 0) text += " /";
      for (const Square square : (*placement)[group]) {
        if (!text.empty()) text += ' ';
        if (names_.empty()) {
          text += name_of(square, setting);
          continue;
        }
        std::string& name = names_[square.row * *setting.columns + square.column];
        if (name.empty()) name = name_of(square, setting);
        for (const char character : name) text += character;  // quicker than a call, for so few
      }
    }
  }

 private:
  std::vector<std::string> names_;
};

std::string attacks_text(const Result& result) {
  if (!std::holds_alternative<Check>(result.answer)) return "";
  const auto& check = std::get<Check>(result.answer);
  std::string text;
  for (const std::string& fault : check.faults) text += (text.empty() ? "" : "; ") + fault;
  for (const Attack& attack : check.under_rules ? std::vector<Attack>() : check.attacks) {
    text += (text.empty() ? "" : " ") + name_of(attack.from, *result.setting) + "x" +
            name_of(attack.to, *result.setting);
  }
  return text;
}

// A spreadsheet gets each fact in a column of its own; people get fewer columns.
std::vector<Column> columns_for(const Request& request, bool in_full) {
  std::vector<Column> columns;
  const auto add = [&](bool wanted, Column column) {
    if (wanted) columns.push_back(std::move(column));
  };
  const Command command = request.command();
  const bool counts = command == Command::count;
  const Question& question = request.question;
  const bool has_bounds = request.has_bounds;
  const bool only_fits = request.asks_only_fit;
  const auto bound = [](Integer Bounds::*member) {
    return [member](const Result& result) {
      return bounds_in(result) != nullptr ? digits_of(bounds_in(result)->*member) : "";
    };
  };
  const auto count_text = [in_full](const Result& result) {
    const auto* count = std::get_if<Count>(&result.answer);
    return count != nullptr ? digits_of(count->value) : in_full ? "" : summary_of(result);
  };
  add(!question.m.empty(), {"m", [](const Result& result) { return text_of(result.setting->m); }, 3});
  add(!question.n.empty(), {"n", [](const Result& result) { return text_of(result.setting->n); }, 3});
  add(!counts && request.has_several('k'),
      {"k", [](const Result& result) { return text_of(result.setting->k); }, 3});
  add(in_full, {"rows", [](const Result& result) { return text_of(result.setting->rows); }});
  add(in_full, {"columns", [](const Result& result) { return text_of(result.setting->columns); }});
  add(counts && request.sizes != Request::Sizes::any,
      {"k",
       [](const Result& result) {
         const auto* count = std::get_if<Count>(&result.answer);
         const auto* estimate = std::get_if<Estimate>(&result.answer);
         return text_of(count != nullptr ? count->k : estimate != nullptr ? estimate->k : result.setting->k);
       },
       3});
  add(counts, {"count", count_text});
  add(question.estimate && in_full,
      of<Estimate>("estimate", [](const Estimate& each) { return each.value; }));
  add(question.estimate && in_full,
      of<Estimate>("standard_error", [](const Estimate& each) { return each.standard_error; }));
  add(question.probability,
      of<Count>("probability", [](const Count& count) { return text_of(count.probability); }));
  add(command == Command::armies && has_bounds,
      of<Armies>("colors", [](const Armies& armies) { return std::to_string(armies.colors); }));
  add(has_bounds && (!in_full || only_fits), {only_fits                            ? "fits"
                                              : request.measure == Measure::pieces ? "size"
                                                                                   : "value",
                                              summary_of, 6});
  add(has_bounds && in_full && !only_fits, {"lower", bound(&Bounds::lower)});
  add(has_bounds && in_full && !only_fits, {"upper", bound(&Bounds::upper)});
  add(question.count, of<Armies>("count", [](const Armies& armies) { return text_of(armies.count); }));
  add(command == Command::check,
      of<Check>("peaceful", [](const Check& check) { return check.peaceful ? "yes" : "no"; }));
  add(command == Command::check && request.rules.is_given(),
      of<Check>("passed", [](const Check& check) { return check.passed ? "yes" : "no"; }));
  add(command == Command::check, {request.rules.is_given() ? "faults" : "attacks", attacks_text});
  add(has_bounds || in_full, {"status", [](const Result& result) { return name_of(result.status()); }, 7});
  add(in_full, {"method", [](const Result& result) { return result.method; }});
  add(!question.expect.empty(), {"expected", [](const Result& result) { return result.expectation->claim; }});
  add(!question.expect.empty(),
      {"verdict", [](const Result& result) { return name_of(result.expectation->verdict); }});
  add(request.lists || (has_bounds && in_full), {"placement", nullptr});
  return columns;
}

std::vector<long> indices_of(const Result& result) {
  std::vector<long> values;
  for (const auto& [axis, value] : indices_in(*result.setting)) values.push_back(value);
  return values;
}

class TableWriter final : public Writer {
 public:
  TableWriter(Markup markup, const Request& request, std::ostream& out, bool color)
      : markup_(markup),
        out_(out),
        color_(color),
        columns_(columns_for(request, markup == Markup::csv)),
        request_(request),
        axes_(markup == Markup::csv ? std::nullopt : TwoWayTable::axes_for(request)) {}

  bool add(const Result& result) override {
    if (!table_ && result.setting->board_number) {
      columns_.insert(columns_.begin(),
                      {"board", [](const Result& each) { return text_of(each.setting->board_number); }});
      axes_.reset();
    }
    start();
    has_stops_ = has_stops_ || result.status() == Status::stopped;
    has_estimates_ = has_estimates_ || result.status() == Status::estimated;
    has_bounds_ = has_bounds_ || result.status() == Status::bounded;
    if (!counter_example_ && result.expectation && result.expectation->verdict == Verdict::fails)
      counter_example_ = result;
    if (two_way_) {
      two_way_->add(result);
    } else if (const auto* counts = std::get_if<Counts>(&result.answer)) {
      const std::string indices = fmt::to_string(fmt::join(indices_of(result), ","));
      if (markup_ == Markup::latex)
        polynomials_.push_back(
            {fmt::format("P({}{}x)", indices, indices.empty() ? "" : ","), polynomial_of(*counts)});
      modulus_ = result.setting->modulus;
      Result single{result.question, result.setting, result.method, {}, {}};
      for (long k = 0; k < std::ssize(counts->values); ++k) {
        single.answer = Count{k, counts->values[k], {}};
        add_row(single);
      }
    } else {
      add_row(result);
    }
    return true;
  }

  void finish() override {
    start();
    two_way_ ? two_way_->finish() : table_->finish();
    if (markup_ == Markup::csv) return;
    for (const Derivation::Equation& polynomial : polynomials_)
      out_ << displayed(markup_, polynomial) << '\n';
    if (!polynomials_.empty() && modulus_) out_ << words_on_coefficients(*modulus_) << '\n';
    if (has_estimates_) out_ << "\nIn an estimate, about a +- b, the number b is the standard error.\n";
    if (has_bounds_)
      out_ << "\nA single number is proved. a..b means that the value is at least a and at most b.\n";
    if (!has_bounds_ && two_way_ && request_.has_bounds && !has_stops_) out_ << "\nAll values are proved.\n";
    if (markup_ != Markup::text || !counter_example_) return;
    const Setting& setting = *counter_example_->setting;
    out_ << fmt::format(
        "\nThe first counter-example{} is {}:\n",
        indices_in(setting).empty() ? "" : ", at " + words_of_indices(indices_in(setting)) + ",",
        setting.description);
    make_text_writer(out_, color_)->add(*counter_example_);
  }

 private:
  void start() {
    if (table_ || two_way_) return;
    if (axes_) return void(two_way_.emplace(markup_, request_, *axes_, out_));
    Row header;
    std::vector<std::size_t> widths;
    for (const Column& column : columns_) {
      header.push_back(column.name);
      widths.push_back(column.width);
    }
    table_.emplace(markup_, out_, header, widths);
  }

  void add_row(const Result& result) {
    const bool goes_on = list_.goes_on_with(result) && !columns_.back().cell;
    const std::size_t same = goes_on ? columns_.size() - 1 : 0;
    row_.resize(columns_.size());
    for (std::size_t i = same; i < row_.size(); ++i)
      columns_[i].cell ? void(row_[i] = columns_[i].cell(result)) : squares_.write(result, goes_on, row_[i]);
    table_->add(row_, same);
  }

  Markup markup_;
  std::ostream& out_;
  bool color_;
  std::vector<Column> columns_;
  Request request_;
  std::optional<std::string> axes_;
  std::optional<TwoWayTable> two_way_;
  std::optional<TableStream> table_;
  ListFollower list_;
  SquaresText squares_;
  Row row_;
  bool has_bounds_ = false;
  bool has_stops_ = false;
  bool has_estimates_ = false;
  std::vector<Derivation::Equation> polynomials_;  // of `-k each`, for LaTeX
  std::optional<Integer> modulus_;
  std::optional<Result> counter_example_;
};

}  // namespace

std::unique_ptr<Writer> make_table_writer(Markup markup, const Request& request, std::ostream& out,
                                          bool color) {
  return std::make_unique<TableWriter>(markup, request, out, color);
}

}  // namespace truce
