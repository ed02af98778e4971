// Reads McKay's graph6 and sparse6, one graph on each line. A line may be a call, like Sage's Graph('FhCKG').

#include <fmt/format.h>

#include <algorithm>

#include "base/nauty.hpp"
#include "files/graph_file.hpp"
#include "files/graphs/graph_text.hpp"
#include "syntax/text.hpp"

namespace truce::graphs {
namespace {

constexpr long most_in_a_file = 10'000'000;  // vertices, where a graph counts as at least 10

// The number of vertices, if the code has the characters, the length and the padding of graph6 or sparse6.
std::optional<long> vertices_in(std::string_view code) {
  const bool is_sparse = code.starts_with(':');
  code.remove_prefix(is_sparse ? 1 : 0);
  if (code.empty() || std::ranges::any_of(code, [](char each) { return each < '?' || each > '~'; }))
    return std::nullopt;
  const std::size_t marks = code.starts_with("~~") ? 2 : code.starts_with('~') ? 1 : 0;
  const std::size_t end = marks == 0 ? 1 : 4 * marks;
  if (code.size() < end) return std::nullopt;
  long vertices = 0;
  for (const char digit : code.substr(marks, end - marks)) vertices = 64 * vertices + (digit - '?');
  const bool fits = vertices <= GraphBoard::most_vertices &&
                    std::cmp_equal(code.size() - end, (vertices * (vertices - 1) / 2 + 5) / 6);
  const long spare_bits = !fits ? 0 : wrap_around(-vertices * (vertices - 1) / 2, 6);
  return is_sparse || (fits && (code.back() - '?') % (1 << spare_bits) == 0) ? std::optional(vertices)
                                                                             : std::nullopt;
}

// The line's code, without any header or call round it. No code has a quote, a bracket or a space.
std::string code_in(std::string_view line) {
  std::string code(line);
  const std::size_t open = line.find('(');
  const std::string_view name = line.substr(0, open).substr(line.substr(0, open).find_last_of(" .=") + 1);
  const Words call = open == std::string_view::npos ? Words() : forms::words_of(line.substr(open), "'\"");
  if (call.size() == 3 && has_only(call[0], "(br") && has_only(call[2], ");") &&
      (name == "Graph" || name == "from_graph6_bytes" || name == "from_sparse6_bytes")) {
    code.clear();
    for (std::size_t at = 0; at < call[1].size(); ++at) {
      code += call[1][at];
      if (call[1].substr(at).starts_with("\\\\") && !has_any_of(call[0], "r")) ++at;
    }
  }
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<"}) {
    if (code.starts_with(header)) code.erase(0, header.size());
  }
  return code;
}

// A code may look like a rule, so only comments and fences are left out.
std::string_view take_code_line(std::string_view& rest) {
  while (!rest.empty()) {
    std::string_view line = trimmed(forms::take_line(rest));
    line = trimmed(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
    const bool is_fence = line.starts_with("```") && !vertices_in(line);
    if (!code_in(line).empty() && !is_among(line[0], U"#%/") && !is_fence) return line;
  }
  return {};
}

}  // namespace

bool is_graph6(const GraphText& text) {
  std::string_view rest = text.source.text();
  return vertices_in(code_in(take_code_line(rest))).has_value();
}

std::vector<DrawnBoard> read_graph6(const GraphText& text, std::vector<std::string>& notes) {
  std::vector<DrawnBoard> boards;
  long in_all = 0;
  for (std::string_view rest = text.source.text(), line; !(line = take_code_line(rest)).empty();) {
    const std::string code = code_in(line);
    const std::optional<long> vertices = vertices_in(code);
    if (code.starts_with(';'))
      text.source.fail(line, "this is incremental sparse6; convert the file with nauty's copyg -s");
    if (!vertices)
      text.source.fail(line,
                       "this line is not graph6 or sparse6: it has a wrong character, or a wrong length");
    text.require_few_vertices(*vertices, line);
    if ((in_all += std::max(10L, *vertices)) > most_in_a_file)
      text.source.fail(line, fmt::format("a file has a limit of {} graphs, and of {} vertices in all",
                                         most_in_a_file / 10, most_in_a_file));
    boards.push_back(text.board_of(*vertices == 0 ? Graph() : decode_graph6(code, *vertices), 0, {}, line));
    boards.back().text = code;
  }
  if (boards.empty()) text.source.fail(0, "there is no graph");
  if (boards.size() > 1)
    notes.push_back(fmt::format("there are {} graphs, and each has its own result", boards.size()));
  return boards;
}

}  // namespace truce::graphs

std::vector<std::string_view> truce::codes_of_small_graphs(const Question& question, int most_vertices) {
  std::vector<std::string_view> codes;
  if (!names_a_graph(question.board) || !question.board_text) return {};
  long in_all = 0;
  for (std::string_view rest = *question.board_text; !rest.empty();) {
    const std::string_view code = codes.emplace_back(forms::take_line(rest));
    const long vertices = code.starts_with(':') ? 0 : graphs::vertices_in(code).value_or(0);
    if (vertices == 0 || vertices > most_vertices ||
        (in_all += std::max(10L, vertices)) > graphs::most_in_a_file)
      return {};
  }
  codes.resize(codes.size() > 1 ? codes.size() : 0);
  return codes;
}
