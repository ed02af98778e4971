#include "question/drawings.hpp"

#include <fmt/format.h>

#include "files/graph_file.hpp"
#include "question/parse.hpp"
#include "syntax/pieces.hpp"
#include "syntax/squares.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

std::optional<forms::Dimensions> read_shape(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const BoardSize size = read_size(text, "--shape");
  return forms::Dimensions{size.rows.value_in({}, 0, Board::most_squares),
                           size.columns.value_in({}, 0, Board::most_squares)};
}

void validate_values(const Question& question) {
  const char* option = question.weights ? "--weights" : "--regions";
  if (question.weights && question.regions)
    throw InputError("--weights and --regions each read the board's file, so only one can be given");
  if (!question.board_text)
    throw InputError(fmt::format("{} needs a file for the board, with a value for each square", option));
  if (!question.legend.empty() || question.complement)
    throw InputError(
        fmt::format("{} says how to read the file, so --legend and --complement do not apply", option));
}

// A Star Battle has its number of stars in each row, column and region.
void require_stars(const Question& question, int stars, const std::string& file) {
  const std::string wanted = std::to_string(stars);
  const auto differs = [&](const std::string& given) {
    return !given.empty() && plain_text(given) != wanted;
  };
  if (differs(question.per_region.empty() ? "1" : question.per_region) || differs(question.per_row) ||
      differs(question.per_column))
    throw InputError(
        fmt::format("{0} gives {1} after its size, as the stars in each row, column and region; ask with "
                    "--per-region {1} "
                    "--per-row {1} --per-column {1}, or remove that number",
                    file, stars));
}

}  // namespace

std::vector<DrawnBoard> read_drawings(const Question& question, const Note& note) {
  if (names_a_graph(question.board)) return read_graphs(question, note);
  if (question.weights || question.regions) validate_values(question);
  if (!question.board_text && !is_typed_fen(question)) {
    for (const auto& [option, value] : {std::pair("--legend", &question.legend),
                                        {"--shape", &question.shape},
                                        {"--form", &question.form}}) {
      if (!value->empty())
        throw InputError(fmt::format("{} says how to read a drawn board, and this board is a size", option));
    }
    return {};
  }
  const Legend legend(question, only_piece_in(question.pieces));
  const forms::Source source(question.board_text ? *question.board_text : question.board,
                             !question.board_text    ? "FEN"
                             : question.board == "-" ? "standard input"
                                                     : question.board);
  if (const std::string_view text = trimmed(source.text());
      text.starts_with("http") && !has_any_of(text, "\n"))
    source.fail(text,
                "this is the address of a puzzle; open it, and write its grid here, a row on each line and a "
                "letter for each region");
  const bool wraps = !question.wrap.empty() && lower_case(question.wrap) != "none";
  const forms::Expected expected{legend, read_shape(question.shape), !question.form.empty(),
                                 read_origin(question.origin), wraps};
  forms::Reading reading{source, expected};
  std::vector<DrawnBoard> boards = read_boards(reading, question.form);
  for (const DrawnBoard& board : boards) {
    if (board.stars) require_stars(question, *board.stars, source.name());
  }
  if (!note) return boards;
  for (const std::string& sentence : notes_of(reading)) note(sentence);
  if (boards.size() > 1)
    note(fmt::format("{} holds {} boards, and each has its own result", source.name(), boards.size()));
  return boards;
}

}  // namespace truce
