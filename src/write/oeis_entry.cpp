#include "write/oeis_entry.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/text_stream.hpp"
#include "request/options.hpp"
#include "syntax/text.hpp"
#include "write/markup.hpp"
#include "write/oeis_formula.hpp"
#include "write/text_board.hpp"

namespace truce {
namespace {

constexpr std::size_t entry_width = 76;

Row picture_of(const Result& result) {
  TextStream out;
  write_text_board(out, *placement_in(result), result, false);
  Row lines;
  std::istringstream in(out.str());
  for (std::string line; std::getline(in, line);) lines.push_back("  " + line);
  return lines;
}

std::string comments_on(const OeisEntry& entry) {
  std::string text = entry.request->command() == Command::armies
                         ? "Armies are peaceable if no piece attacks one of another army.\n"
                         : "";
  if (!entry.formula) return text;
  text += (entry.formula->proved ? "Proof of the formulas: " : "The conjectures are not proved. ") +
          entry.formula->argument;
  if (entry.formula->generating_function &&
      has_terms_before(*entry.formula->generating_function, entry.offset))
    text += "\nThe g.f. includes the values before the offset, from n = 0.";
  return text;
}

std::string table_in(const OeisEntry& entry) {
  const std::string axes = entry.request->axes_of_terms();
  constexpr std::size_t most_rows = 8;
  const bool is_array = !entry.request->is_triangle;
  const bool is_corner = entry.request->order == Request::Order::antidiagonals;  // whose last rows are short
  for (std::size_t size = std::min(most_rows, is_corner ? (entry.rows.size() + 1) / 2 : most_rows);; --size) {
    const auto end = std::next(entry.rows.begin(), static_cast<long>(std::min(size, entry.rows.size())));
    std::set<long> columns;
    for (auto row = entry.rows.begin(); row != end; ++row) {
      for (const auto& [column, term] : row->second) columns.insert(column);
    }
    if (is_array && columns.size() > size)
      columns.erase(std::next(columns.begin(), static_cast<long>(size)), columns.end());
    std::vector<Row> rows{{fmt::format("  {}\\{} |", axes[0], axes[1])}};
    for (const long column : columns) rows[0].push_back(std::to_string(column));
    for (auto row = entry.rows.begin(); row != end; ++row) {
      Row& line = rows.emplace_back(Row{fmt::format("{} |", row->first)});
      for (const long column : columns)
        line.push_back(row->second.contains(column) ? row->second.at(column).get_str() : "");
    }
    TextStream out;
    write_table(Markup::text, out, rows);
    if (size == 1 || out.str().find('\n') <= entry_width)
      return fmt::format("The {} begins:\n{}  ...", is_array ? "array" : "triangle", out.str());
  }
}

std::string example_in(const OeisEntry& entry) {
  const std::string axes = entry.request->axes_of_terms();
  if (!entry.example) return "";
  const Integer term = terms_of(*entry.example)->at(0);
  const std::string claim = fmt::format(
      "a({}) = {}", index_of(*entry.example, axes.empty() ? 'n' : axes[0]).value_or(0), term.get_str());
  std::vector<Row> boards;
  for (const Result& result : entry.pictured) boards.push_back(picture_of(result));
  std::erase(boards, Row());
  if (boards.empty()) return "";
  const bool is_count = bounds_in(*entry.example) == nullptr || entry.request->question.count;
  return fmt::format("{}{}:\n{}", claim,
                     !is_count               ? ", as in this placement"
                     : term == boards.size() ? ". The placements are"
                                             : ". Among the placements are",
                     side_by_side(boards, entry_width));
}

}  // namespace

void write_entry(const OeisEntry& entry, std::ostream& out) {
  const auto field = [&](std::string_view name, std::string_view text) {
    if (!text.empty()) out << (name == "NAME" ? "" : "\n") << name << '\n' << trimmed(text, "\n") << '\n';
  };
  const std::string axes = entry.request->axes_of_terms();
  const bool is_table = axes.size() == 2;
  const Request& request = *entry.request;
  long length = 0;
  const bool is_regular =
      std::ranges::all_of(entry.rows, [&](const auto& row) { return std::ssize(row.second) == ++length; });
  const bool is_tabl = request.order == Request::Order::antidiagonals || (request.is_triangle && is_regular);
  const auto large = std::ranges::find_if(entry.terms, [](const Integer& term) { return abs(term) > 1; });
  field("NAME", name_of_sequence(request, !is_regular));
  field("DATA", entry.data);
  field("OFFSET",
        fmt::format("{},{}", entry.offset, large == entry.terms.end() ? 1 : large - entry.terms.begin() + 1));
  field("COMMENTS", comments_on(entry));
  field("LINKS", entry.formula ? signature_link(*entry.formula) : "");
  field("FORMULA",
        entry.formula ? fmt::format("{}", fmt::join(formula_lines(*entry.formula, entry.offset), "\n")) : "");
  field("EXAMPLE", is_table ? table_in(entry) : example_in(entry));
  // The OEIS wants no program that rests on a conjecture.
  const auto code = [&](const char* label, Language language) {
    const std::optional<std::string> text = entry.formula && entry.formula->proved
                                                ? code_of(*entry.formula, language, is_table ? 'T' : 'a')
                                                : std::nullopt;
    return text ? label + *text : "";
  };
  field("MATHEMATICA", code("", Language::mathematica));
  field("PROG", code("(PARI) ", Language::pari) + code("(SageMath)\n", Language::sage) + "(Shell) " +
                    command_line(request.question));
  const bool is_easy =
      entry.formula && entry.formula->proved && (entry.formula->expression || entry.formula->recurrence);
  field("KEYWORD", fmt::format("{}{}{}", std::ranges::min(entry.terms) < 0 ? "sign" : "nonn",
                               !is_table ? ""
                               : is_tabl ? ",tabl"
                                         : ",tabf",
                               is_easy ? ",easy" : ""));
}

}  // namespace truce
