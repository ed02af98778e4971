// Reads boards that are written as LaTeX matrices, arrays or tables.
//
// file   = {text "\begin{" name "}" [columns] rows "\end{" name "}"} text | rows
// rows   = row {"\\" [space] row}, with rules such as \hline anywhere
// row    = entry {"&" entry}
// entry  = a word or a symbol's command, in any braces, dollars and fonts

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "files/forms/surroundings.hpp"
#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::forms {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

// Commands that print nothing that matters, and how many arguments go with them.
const std::map<std::string_view, int> silent_commands{
    {"hline", 0},   {"toprule", 0}, {"midrule", 0}, {"bottomrule", 0}, {"cline", 1},
    {"phantom", 1}, {"quad", 0},    {"qquad", 0},   {",", 0},          {";", 0},
    {":", 0},       {"!", 0},       {" ", 0},       {"text", 0},       {"textbf", 0},
    {"texttt", 0},  {"mathbf", 0},  {"mathrm", 0},  {"mathtt", 0},     {"boldsymbol", 0},
    {"bf", 0},      {"[", 0},       {"]", 0},       {"(", 0},          {")", 0}};

const std::map<std::string_view, char32_t> symbol_commands{
    {"cdot", '.'},    {"ast", '*'},          {"#", '#'},         {"_", '_'},
    {"times", U'×'},  {"bullet", U'●'},      {"circ", U'○'},     {"star", U'★'},
    {"square", U'□'}, {"blacksquare", U'■'}, {"symking", 'K'},   {"symqueen", 'Q'},
    {"symrook", 'R'}, {"symbishop", 'B'},    {"symknight", 'N'}, {"sympawn", 'P'}};

// The name of the command with which the text starts, without its backslash.
std::string_view take_command(std::string_view& text) {
  const auto is_in_name = [](unsigned char byte) { return std::isalpha(byte) != 0; };
  const std::string_view after = text.substr(1);
  const std::string_view name =
      after.substr(0, std::max<std::size_t>(1, std::ranges::find_if_not(after, is_in_name) - after.begin()));
  text = after.substr(name.size());
  return name;
}

// What is inside the group with which the text starts; nothing if it starts with none.
std::string_view take_group(std::string_view& text, char open, char close) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  if (!text.substr(first).starts_with(open)) return text.substr(0, 0);
  std::size_t end = first;
  for (int depth = 0; end < text.size() && (depth += text[end] == open    ? 1
                                                     : text[end] == close ? -1
                                                                          : 0) > 0;)
    ++end;
  const std::string_view inside = text.substr(first + 1, end - first - 1);
  text.remove_prefix(std::min(end + 1, text.size()));
  return inside;
}

class LatexReader {
 public:
  explicit LatexReader(Reading& reading)
      : reading_(reading), source_(reading.source), surroundings_(reading) {}

  Divisions read() {
    std::string_view rest = source_.text();
    std::string_view outside = rest;
    for (std::size_t at = 0; (at = rest.find("\\begin")) != nowhere;) {
      const std::string_view start = rest.substr(at);
      rest = start.substr(6);
      const std::string_view name = take_group(rest, '{', '}');
      const bool has_columns = name == "array" || name == "tabular";
      if (!has_columns && !name.ends_with("matrix")) continue;
      read_outside(spanning(outside.substr(0, 0), start.substr(0, 0)), true);
      take_group(rest, '[', ']');
      const std::string_view columns = has_columns ? take_group(rest, '{', '}') : "";
      const std::string closing = fmt::format("\\end{{{}}}", name);
      const std::size_t end = rest.find(closing);
      if (end == nowhere) source_.fail(start, "this has no " + closing);
      read_rows(rest.substr(0, end), spanning(start, rest.substr(0, end + closing.size())), columns);
      outside = rest = rest.substr(end + closing.size());
    }
    if (outside.size() < source_.text().size()) {
      read_outside(outside, false);
    } else {
      read_rows(outside, outside, "c");
    }
    return surroundings_.finish();
  }

 private:
  // Skips the text round a matrix. It is refused if it holds more rows, or an operator that would change the
  // matrix, such as a product or a transpose.
  void read_outside(std::string_view text, bool is_before) {
    const bool touches = is_before && !trimmed(text, " \t").ends_with('\n');
    while (!text.empty()) {
      const std::string_view line = trimmed(take_line(text));
      std::string plain;
      for (std::string_view rest = line.substr(0, line.find('%')); !rest.empty();) {
        if (rest[0] != '\\') {
          if (!is_among(rest[0], U" \t$()[]{},;.|")) plain += rest[0];
          rest.remove_prefix(1);
        } else if (const std::string_view command = take_command(rest);
                   command == "begin" || command == "end") {
          take_group(rest, '{', '}');
        } else if (command == "times" || command == "cdot" || command == "circ" || command == "otimes") {
          plain += '*';
        }
      }
      const bool has_factor = touches && text.empty() && reading_.legend.has_weights();
      const bool operates =
          !plain.empty() && (is_among(plain.front(), U"^+-*/'") ||
                             is_among(plain.back(), has_factor ? U"+-*0123456789" : U"+-*"));
      if (operates || std::ranges::count(plain, '&') > 1) reading_.refuse_code(line);
      if (!plain.empty() || has_any_of(line, "%")) reading_.account.set_aside(line, "text round a matrix");
    }
  }

  // `columns` is their specification, such as c|cc, which a matrix lacks.
  void read_rows(std::string_view rest, std::string_view whole, std::string_view columns) {
    const bool has_values = reading_.legend.has_values();
    Table table{.rows = {{}}, .text = whole, .may_have_labels = !columns.empty() || !has_values};
    columns = trimmed(columns, "| ");
    table.has_side_labels = has_values && columns.size() > 3 && columns.rfind('|') == 1;
    std::optional<Cell> entry;
    std::set<std::size_t> rules;  // by the number of rows above them
    const auto end_entry = [&] {
      table.rows.back().push_back(
          std::exchange(entry, std::nullopt).value_or(cell_of(rest.substr(0, 0), source_)));
      reading_.count_cells(1);
    };
    const auto extend = [&](Cell next) {
      entry = entry ? cell_of(spanning(entry->text(source_), next.text(source_)), source_) : next;
    };
    while (!rest.empty()) {
      const std::string_view start = rest;
      if (rest[0] == '%') {
        reading_.account.set_aside(take_line(rest), "a comment");
      } else if (rest[0] != '\\') {
        take_character(rest);
        if (start[0] == '&') end_entry();
        if (!is_among(start[0], U"& \t\n${}~"))
          extend(cell_of(start.substr(0, start.size() - rest.size()), source_));
      } else if (const std::string_view command = take_command(rest); command == "\\" || command == "cr") {
        end_entry();
        table.rows.emplace_back();
        take_group(rest, '[', ']');
      } else if (symbol_commands.contains(command)) {
        extend({symbol_commands.at(command), source_.offset_of(start),
                static_cast<std::uint32_t>(start.size() - rest.size())});
      } else if (silent_commands.contains(command)) {
        if (command == "hline" || command == "midrule") rules.insert(table.rows.size() - 1);
        if (silent_commands.at(command) > 0) take_group(rest, '{', '}');
      } else {
        source_.fail(
            start, fmt::format("truce does not know the command \\{:.40}; write one character for a square, "
                               "and name it with --legend",
                               command));
      }
    }
    if (entry || !table.rows.back().empty()) end_entry();
    if (table.rows.back().empty()) table.rows.pop_back();
    table.has_header = has_values && rules.contains(1) && !rules.contains(2);
    surroundings_.add(std::move(table));
  }

  Reading& reading_;
  const Source& source_;
  Surroundings surroundings_;
};

}  // namespace

Divisions read_latex(Reading& reading) {
  const std::string_view text = reading.source.text();
  const std::size_t row_end = text.find("\\\\");
  const std::string_view first_row = text.substr(0, row_end);
  const bool has_bare_rows = row_end != nowhere && !reading.legend.knows('\\') &&
                             (has_any_of(first_row, "&") || text.find("\\\\", row_end + 2) != nowhere ||
                              trimmed(text.substr(row_end + 2), " ").starts_with('\n'));
  if (text.find("\\begin") == nowhere && !has_bare_rows) return {};
  return LatexReader(reading).read();
}

}  // namespace truce::forms
