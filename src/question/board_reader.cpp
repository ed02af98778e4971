#include "question/board_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/ticks.hpp"
#include "files/forms/words.hpp"
#include "files/graph_file.hpp"
#include "question/listed_squares.hpp"
#include "syntax/pieces.hpp"
#include "syntax/range.hpp"
#include "syntax/squares.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

// With holes or walls, which only stored work can have, --complement on a graph swaps the holes.
bool swaps_edges(const Question& question) {
  return question.complement && names_a_graph(question.board) && (question.holes + question.walls).empty();
}

}  // namespace

BoardReader::BoardReader(const Question& question, BoardSpec spec, std::optional<Piece> piece,
                         const DrawnBoard* drawing, Note note)
    : question_(question), spec_(std::move(spec)), piece_(std::move(piece)), note_(std::move(note)) {
  std::vector<DrawnBoard> drawings =
      drawing != nullptr ? std::vector{*drawing} : read_drawings(question, note_);
  if (drawings.size() > 1)
    throw InputError(question.board + " holds several boards, and only one can be used here");
  if (!drawings.empty()) drawing_ = std::move(drawings[0]);
  if (!question.origin.empty() && !drawing_.is_numbered && !numbers_a_square(question))
    throw InputError(
        "--origin says where rows and columns count from, and no square here is given as numbers");
  if (auto* graph_board = std::get_if<GraphBoard>(&drawing_.board.geometry)) {
    if (swaps_edges(question)) *graph_board = graph_board->complement();
    if (!question.vertex_labels.empty()) *graph_board = graph_board->labelled(question.vertex_labels);
  }
  if (!spec_.size) return;
  const std::vector<std::string> factors = split(plain_text(question.board), "*/");
  if (note_ && factors.size() == 2 && std::ranges::all_of(factors, [](const std::string& factor) {
        return forms::number_of(factor).has_value();
      })) {
    const std::string side = spec_.size->rows.value({}).get_str();
    note_(fmt::format(
        "{} is a side of {}, so the board is {}x{}; {}", question.board, side, side, side,
        has_any_of(question.board, "/")
            ? "for FEN, write fen:" + question.board
            : fmt::format("for {0} rows and {1} columns, write {0}x{1}", factors[0], factors[1])));
  }
}

Board BoardReader::at(const Variables& variables) const {
  Board board = spec_.shape ? spec_.shape->at(variables) : drawing_.board;
  if (spec_.size)
    board = {spec_.size->rows.value_in(variables, 0, longest_side),
             spec_.size->columns.value_in(variables, 0, longest_side)};
  join_edges(board);
  if (question_.holes.empty() && question_.holes_where.empty() && question_.walls.empty() &&
      question_.fixed.empty() && !question_.complement)
    return board;
  if (!board.is_small()) {
    if (std::optional<Band> band = band_of(board, variables))
      return {.rows = board.rows, .columns = board.columns, .geometry = *band};
    throw InputError(fmt::format(
        "a board with holes, walls or fixed pieces has a limit of {} squares{}", Board::most_squares,
        question_.holes_where.empty() ? "" : ", except to count rooks on a narrow band of a square"));
  }
  edit(board, variables);
  return board;
}

void BoardReader::join_edges(Board& board) const {
  if (spec_.wrap == Wrap::none) return;
  const std::string kind = board.kind();
  if (!board.may_wrap())
    throw InputError(fmt::format("--wrap joins opposite edges, which the {} does not have", board.name()));
  if (!kind.empty() && spec_.is_twisted)
    throw InputError(
        fmt::format("a {} can be a cylinder or a torus; a twist is for a rectangle of squares", kind));
  if ((spec_.is_twisted || question_.shifts) && !board.is_small())
    throw InputError(
        fmt::format("a board with a twist or --shifts has a limit of {} squares", Board::most_squares));
  board.wrap = spec_.wrap;
  board.has_shifts = question_.shifts;
  if (spec_.is_twisted) board.geometry = Twisted{};
  for (const FixedPiece& placed : board.fixed) piece_on(board, placed.piece);
}

// A square board that is too large to store can still be counted on if only a few diagonals are free.
std::optional<Band> BoardReader::band_of(const Board& board, Variables variables) const {
  constexpr int farthest = 1000;
  if (question_.command != Command::count || question_.holes_where.empty() || question_.complement ||
      question_.probability || !(question_.holes + question_.walls + question_.fixed).empty() ||
      !board.is_plain() || board.rows != board.columns)
    return std::nullopt;
  const Expression& test = test_of_holes(board, variables);
  const std::optional<Integer> width = test.band_width(variables);
  if (!width || *width > farthest) return std::nullopt;
  Band band;
  variables[Expression::row] = farthest;
  for (int diagonal = -farthest; diagonal <= farthest; ++diagonal) {
    variables[Expression::column] = farthest + diagonal;
    if (test.value(variables) == 0) band.diagonals.push_back(diagonal);
  }
  const bool is_narrow =
      band.diagonals.empty() ||
      std::max(0, band.diagonals.back()) - std::min(0, band.diagonals.front()) <= Band::widest;
  return is_narrow ? std::optional(band) : std::nullopt;
}

// Unless the question sets them, m and n are the board's rows and columns, or n is a shape's last size.
const Expression& BoardReader::test_of_holes(const Board& board, Variables& variables) const {
  if (std::holds_alternative<GraphBoard>(board.geometry))
    throw InputError("--holes-where tests a row and a column, which a graph does not have; use --holes");
  if (!spec_.shape) variables.insert({{'m', board.rows}, {'n', board.columns}});
  if (spec_.shape && !spec_.shape->sides.back().uses('n'))
    variables.insert({'n', spec_.shape->sides.back().value_in(variables, 0, longest_side)});
  return *spec_.holes_where;
}

void BoardReader::add_holes_where(Board& board, Variables variables, const std::set<int>& occupied) const {
  const Expression& test = test_of_holes(board, variables);
  const std::optional<Integer> width = test.band_width(variables);
  for (int square = 0; square < board.size(); ++square, tick(4)) {
    if (board.at(square) != Terrain::free) continue;
    const auto [row, column] = board.square(square);
    if (!width || std::abs(column - row) <= *width) {
      tick(16 * test.text().size());
      variables[Expression::row] = row;
      variables[Expression::column] = column;
      if (test.value(variables) == 0) continue;
    }
    if (occupied.contains(square))
      throw InputError(
          fmt::format("--holes-where: {} is already taken by a piece", board.name_of(board.square(square))));
    board.set(square, Terrain::hole);
  }
}

// Holes and walls come first, then the complement, and then the fixed pieces.
void BoardReader::edit(Board& board, const Variables& variables) const {
  std::set<int> occupied;
  for (const FixedPiece& placed : board.fixed) occupied.insert(board.index(placed.square));
  ListedSquares squares(question_, board, note_);
  const auto vacant = [&](const Listing& listing, const std::string& option, Terrain allowed) {
    const int square = board.index(listing.square);
    if (!occupied.contains(square) && (board.at(square) == Terrain::free || board.at(square) == allowed))
      return square;
    throw InputError(fmt::format("{}: {} is already {}", option, listing.word,
                                 occupied.contains(square)           ? "taken by a piece"
                                 : board.at(square) == Terrain::hole ? "a hole"
                                                                     : "a wall"));
  };
  for (const Listing& hole : squares.of("--holes"))
    board.set(vacant(hole, "--holes", Terrain::hole), Terrain::hole);
  for (const Listing& wall : squares.of("--walls"))
    board.set(vacant(wall, "--walls", Terrain::wall), Terrain::wall);
  if (!question_.holes_where.empty()) add_holes_where(board, variables, occupied);
  const bool swaps_holes = question_.complement && !swaps_edges(question_);
  for (int square = 0; swaps_holes && square < board.size(); ++square) {
    tick();
    if (board.at(square) == Terrain::wall || board.at(square) == Terrain::outside ||
        occupied.contains(square))
      continue;
    board.set(square, board.at(square) == Terrain::free ? Terrain::hole : Terrain::free);
  }
  for (const Listing& fixed : squares.of("--fixed")) {
    const int square = vacant(fixed, "--fixed", Terrain::free);
    const std::optional<Piece>& piece = fixed.piece ? fixed.piece : piece_;
    if (!piece) {
      throw InputError(fmt::format("--fixed: say which piece stands on {}, as in Q{}", fixed.word,
                                   board.name_of(fixed.square)));
    }
    occupied.insert(square);
    board.fixed.push_back({fixed.square, piece_on(board, *piece)});
  }
}

}  // namespace truce
