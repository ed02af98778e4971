#include "api/output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text_stream.hpp"
#include "question/parse.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"
#include "write/describe.hpp"
#include "write/latex.hpp"
#include "write/picture/boards.hpp"

namespace truce {
namespace {

std::vector<std::string> usual_formats(Command command) {
  switch (command) {
    case Command::count: return {"text", "json", "csv", "markdown", "latex", "html", "bfile", "oeis"};
    case Command::list: return {"text", "json", "csv", "markdown", "latex", "html", "svg", "tikz", "fen"};
    case Command::max:
    case Command::min:
    case Command::armies:
      return {"text", "json", "csv", "markdown", "latex", "html", "svg", "tikz", "fen", "bfile", "oeis"};
    case Command::formula:
      return {"text", "json", "markdown", "latex", "html", "oeis", "pari", "mathematica", "sage"};
    case Command::make: return {"text", "json", "latex", "html", "svg", "tikz"};
    case Command::explain: return {"text", "json", "markdown", "latex", "html"};
    default: return {"text", "json", "csv", "markdown", "latex", "html", "svg", "tikz"};
  }
}

std::vector<std::string> formats_for(const Request& request) {
  if (request.question.why) return {"text", "json"};
  if (request.by) return usual_formats(Command::make);
  if (request.question.by_square) return {"text", "json", "csv", "markdown", "latex", "html", "svg", "tikz"};
  std::vector<std::string> formats = usual_formats(request.lists ? Command::list : request.command());
  if (request.command() == Command::count && request.sizes == Request::Sizes::each && !request.first_size)
    formats.insert(formats.end(), {"pari", "mathematica", "sage"});
  return formats;
}

// FEN's second army is Black, whose pawns attack downwards.
void require_true_fen(const Request& request) {
  if (request.board.is_graph || request.board.shape)
    throw InputError(
        "--format fen has only rectangles of squares; json and csv list the pieces on any board");
  if (request.command() != Command::armies) return;
  const std::vector<Composition>& compositions = request.compositions;
  const bool may_be_two = compositions.size() > 1 ? compositions.size() == 2
                          : !request.army_sizes.empty()
                              ? request.army_sizes.size() == 2
                              : request.colors.empty() || std::ranges::count(request.colors, 2) > 0;
  const auto has_letter = [](const Composition& composition, char letter) {
    return std::ranges::any_of(composition,
                               [&](const PieceGroup& group) { return letter_of(group.piece) == letter; });
  };
  if (may_be_two && (has_letter(compositions[0], 'p') ||
                     has_letter(compositions.back(), request.question.facing ? 'p' : 'P')))
    throw InputError(
        "in FEN the first army's pawns attack upwards and the second's downwards, and here they do not; use "
        "pawn with --facing, or another format");
}

// A table, and after it the boards of its placements.
class IllustratedWriter final : public Writer {
 public:
  IllustratedWriter(std::unique_ptr<Writer> table, std::unique_ptr<Writer> boards)
      : table_(std::move(table)), boards_(std::move(boards)) {}

  bool add(const Result& result) override {
    if (has_room_ && placement_in(result) != nullptr && !picture::is_too_large_to_draw(*result.setting)) {
      has_room_ = boards_->add(result);
      has_boards_ = true;
    }
    return table_->add(result);
  }

  void finish() override {
    table_->finish();
    if (has_boards_) boards_->finish();
  }

 private:
  std::unique_ptr<Writer> table_;
  std::unique_ptr<Writer> boards_;
  bool has_room_ = true;
  bool has_boards_ = false;
};

}  // namespace

std::vector<std::string> formats_of(Command command) {
  std::vector<std::string> formats = usual_formats(command);
  if (command == Command::count)
    formats.insert(formats.end(), {"svg", "tikz", "pari", "mathematica", "sage"});
  if (command == Command::count || command == Command::list || command == Command::max ||
      command == Command::min || command == Command::armies)
    formats.insert(formats.end(), {"cnf", "opb"});
  return formats;
}

std::string written(const Result& result, std::string_view format, const Style& style) {
  TextStream out;
  const auto writer = make_writer(format, *result.request, out, style, {});
  writer->add(result);
  writer->finish();
  return out.str();
}

std::vector<std::string> left_out_by(std::string_view format, const Request& request) {
  const Question& question = request.question;
  const std::string name = lower_case(plain_text(format));
  const bool is_picture = name == "svg" || name == "tikz";
  const bool is_bare = name == "bfile" || name == "fen" || name == "oeis";
  const bool has_bounds = request.has_bounds;
  std::vector<std::string> left_out;
  const auto add = [&](bool is_left_out, const char* what) {
    if (is_left_out) left_out.emplace_back(what);
  };
  const bool is_grid = question.by_square && name != "text" && name != "json";
  add(question.probability && (is_bare || is_grid), "--probability");
  add(!question.expect.empty() && (is_bare || is_picture || is_grid),
      "the verdicts of --expect, which the exit code gives");
  add(question.count && (name == "fen" || is_picture), "--count");
  add(question.labelled && question.command == Command::list && (name == "fen" || is_picture),
      "the labels of --labelled");
  add(name == "fen" && (!question.holes.empty() || !question.holes_where.empty() || question.complement),
      "the holes");
  add(name == "fen" && !question.wrap.empty(), "--wrap");
  add(name == "fen" && has_bounds, question.command == Command::min
                                       ? "whether the placement is proved to be the least"
                                       : "whether the placement is proved to be the largest");
  add(name == "fen" && request.rules.per_region, "the regions");
  add(name == "fen" && question.weights, "the weights");
  add(request.by && is_picture, "the solutions");
  return left_out;
}

std::unique_ptr<Writer> make_writer(std::string_view format, const Question& question, std::ostream& out,
                                    const Style& style, const Context& context) {
  return make_writer(format, *parse(question), out, style, context);
}

std::unique_ptr<Writer> make_writer(std::string_view format, const Request& request, std::ostream& out,
                                    const Style& style, const Context& context) {
  const Question& question = request.question;
  const std::vector<std::string> formats = formats_for(request);
  const std::string& name =
      formats[choose_word(format, formats, fmt::format("format for {}", name_of(question.command)))];
  if (style.is_document && name != "latex" && name != "tikz")
    throw InputError("--document and --fragment are for the formats latex and tikz");
  if (style.greyscale && name != "latex" && name != "tikz" && name != "svg" && name != "html")
    throw InputError("--greyscale is for the formats latex, tikz, svg and html");
  if (name == "json" || (name == "text" && !question.part.empty())) return make_json_writer(out);
  if (!question.part.empty())
    throw InputError("--part writes json, for truce merge; give the format to merge");
  if (name == "bfile") return make_bfile_writer(request, out, context);
  if (name == "oeis") return make_oeis_writer(request, out, context);
  if (name == "pari" || name == "mathematica" || name == "sage")
    return make_code_writer(name == "pari"   ? Language::pari
                            : name == "sage" ? Language::sage
                                             : Language::mathematica,
                            out);
  if (name == "fen") require_true_fen(request);
  if (name == "fen") return make_fen_writer(out);
  if (name == "svg") return make_svg_writer(out, style.greyscale);
  if (name == "tikz")
    return make_latex_file(make_tikz_writer(out, style.greyscale), out, style.is_document.value_or(true), "");
  if (name == "html") return make_html_writer(request, out, style.greyscale);
  if (request.by && name == "text") return make_puzzle_file_writer(out);
  if (request.by)
    return make_latex_file(make_latex_sheet_writer(out, style.greyscale), out,
                           style.is_document.value_or(true), "");
  const Markup markup = name == "csv"        ? Markup::csv
                        : name == "markdown" ? Markup::markdown
                        : name == "latex"    ? Markup::latex
                                             : Markup::text;
  const bool is_article = question.command == Command::formula || question.command == Command::explain;
  const bool is_table = markup != Markup::text || (!request.lists && !request.axes.empty());
  std::unique_ptr<Writer> body = is_article           ? make_document_writer(markup, out, style.greyscale)
                                 : question.by_square ? make_by_square_writer(markup, out)
                                 : is_table           ? make_table_writer(markup, request, out, style.color)
                                                      : make_text_writer(out, style.color);
  if (markup != Markup::latex) return body;
  if (style.is_document == true && (request.lists || (request.has_bounds && request.axes.empty())))
    body = std::make_unique<IllustratedWriter>(std::move(body), make_tikz_writer(out, style.greyscale));
  const bool needs_title =
      style.is_document == true && question.command != Command::explain && question.command != Command::check;
  return make_latex_file(std::move(body), out, style.is_document.value_or(false),
                         needs_title ? "The " + describe(request) : "");
}

}  // namespace truce
