// Some graph formats are recognised by their first lines. The others are all tried, and those that fit the
// file must give the same graph.

#include "files/graph_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "files/graphs/graph_text.hpp"
#include "syntax/squares.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

using graphs::GraphText;

bool is_market(const GraphText& text) {
  return lower_case(std::string(trimmed(text.source.text().substr(0, 100), "% \n")))
      .starts_with("matrixmarket");
}

struct GraphForm {
  const char* name;
  graphs::Reader* read;
  bool (*is_announced)(const GraphText&) = nullptr;
};

constexpr GraphForm graph_forms[] = {
    {"graph6", graphs::read_graph6, graphs::is_graph6},
    {"market", graphs::read_market, is_market},
    {"dimacs", graphs::read_dimacs, graphs::is_dimacs},
    {"edges", graphs::read_edges},
    {"counted", graphs::read_counted},
    {"metis", graphs::read_metis},
    {"lists", graphs::read_lists},
    {"matrix", graphs::read_matrix},
};

graphs::Words lines_of(const forms::Source& source) {
  graphs::Words lines;
  for (std::string_view rest = source.text(); !rest.empty();) {
    std::string_view line = trimmed(forms::take_line(rest));
    // In CSV, a name may have a # in it.
    line =
        trimmed(line.substr(0, std::min(line.find(has_any_of(line, ",") ? " # " : " #"), line.find("\t#"))));
    const bool is_comment = line.starts_with('#') || line.starts_with('%') || line.starts_with("//") ||
                            line.starts_with("sep=") || line.starts_with("```");
    if (!is_comment && !has_only(line, ",;-=+|: \t")) lines.push_back(line);
  }
  return lines;
}

void refuse_other_formats(const GraphText& text) {
  const std::string_view first = text.lines[0];
  const auto refuse = [&](const char* format, const char* reader) {
    text.source.fail(first, fmt::format("this is {}; convert it with NetworkX, as in write_graph6({}(FILE), "
                                        "NEW), or pass that graph to truce in Python",
                                        format, reader));
  };
  const std::string start =
      lower_case(std::string(text.source.text().substr(text.source.offset_of(first), 20)));
  const graphs::Words words = forms::words_of(start, " \t\n");
  if (first.starts_with('&')) text.refuse_directed(first);
  if (start.starts_with("<?xml") || start.starts_with("<graphml"))
    refuse("GraphML or other XML", "read_graphml");
  if (start.starts_with("creator \"") || (words.size() > 1 && words[0] == "graph" && words[1] == "["))
    refuse("GML", "read_gml");
  if (start.starts_with("*vertices")) refuse("Pajek's format", "read_pajek");
  if (first.ends_with('{') && (words[0] == "graph" || words[0] == "strict"))
    refuse("DOT", "nx_pydot.read_dot");
}

bool are_alike(const DrawnBoard& a, const DrawnBoard& b) {
  const auto& one = std::get<GraphBoard>(a.board.geometry);
  const auto& other = std::get<GraphBoard>(b.board.geometry);
  return one.graph() == other.graph() && (one.graph().empty() || one.name_of(0) == other.name_of(0));
}

// If no form fits, the fault is that of the form that the file looks most like.
std::vector<DrawnBoard> in_the_form_that_fits(const GraphText& text, std::vector<std::string>& notes) {
  std::vector<DrawnBoard> boards;
  std::string chosen;
  std::string fault;
  const std::string_view last = text.lines.back();
  const bool is_bits =
      last.size() > 4 && has_only(last, "01 \t,;[]{}") && graphs::words_in(last).size() > 2 &&
      std::ranges::all_of(graphs::words_in(last), [](std::string_view word) { return word.size() == 1; });
  const std::string_view likely = has_any_of(text.lines[0], ":") ? "lists" : is_bits ? "matrix" : "edges";
  for (const GraphForm& form : graph_forms) {
    if (form.is_announced != nullptr) continue;
    std::vector<std::string> own_notes;
    std::vector<DrawnBoard> read;
    try {
      read = form.read(text, own_notes);
    } catch (const InputError& error) {
      if (form.name == likely) fault = error.what();
      continue;
    }
    if (chosen.empty()) {
      std::tie(boards, notes, chosen) = std::tuple(std::move(read), std::move(own_notes), form.name);
    } else if (!std::ranges::equal(boards, read, are_alike)) {
      text.source.fail(
          text.lines[0],
          fmt::format("this can be read as two different graphs; say which with --form {} or --form {}",
                      form.name, chosen));
    }
  }
  if (chosen.empty()) throw InputError(fault);
  notes.push_back(fmt::format("{} is read as a {}, in the form {}", text.source.name(),
                              std::get<GraphBoard>(boards[0].board.geometry).name({}), chosen));
  return boards;
}

}  // namespace

bool names_a_graph(std::string_view board) {
  return lower_case(std::string(board.substr(0, 6))) == "graph:";
}

std::string_view board_path(std::string_view board) {
  return board.substr(names_a_graph(board) ? 6 : 0);
}

std::vector<DrawnBoard> read_graphs(const Question& question, const Note& note) {
  if (!question.board_text) throw InputError("graph: needs the text of a file");
  if (!question.legend.empty() || !question.shape.empty() || question.regions)
    throw InputError("--legend, --shape and --regions are for a file of squares, and this is a graph");
  const std::string_view path = board_path(question.board);
  GraphText text{{*question.board_text, path == "-" ? "standard input" : std::string(path)},
                 !question.form.empty(),
                 read_origin(question.origin),
                 question.weights};
  text.lines = lines_of(text.source);
  std::vector<std::string> names;
  for (const GraphForm& form : graph_forms) names.emplace_back(form.name);
  const GraphForm* form = text.has_form ? &graph_forms[choose_word(question.form, names, "--form of a graph")]
                                        : std::ranges::find_if(graph_forms, [&](const GraphForm& each) {
                                            return each.is_announced != nullptr && each.is_announced(text);
                                          });
  if (text.lines.empty() && form != graph_forms) throw InputError(text.source.name() + " has no graph");
  if (form == std::end(graph_forms)) refuse_other_formats(text);
  if (text.has_weights &&
      (form == std::end(graph_forms) ||
       (form->read != graphs::read_dimacs && !(text.has_form && form->read == graphs::read_counted))))
    throw InputError(
        "--weights needs a graph in DIMACS, with a line such as 'n 1 5' for each vertex and its weight");
  std::vector<std::string> notes;
  std::vector<DrawnBoard> boards =
      form != std::end(graph_forms) ? form->read(text, notes) : in_the_form_that_fits(text, notes);
  if (note) std::ranges::for_each(notes, note);
  return boards;
}

}  // namespace truce
