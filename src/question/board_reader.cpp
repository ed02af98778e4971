#include "question/board_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/ticks.hpp"
#include "files/forms/reading.hpp"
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

bool starts_as_fen(std::string_view board) {
  return lower_case(plain_text(board.substr(0, 8))).starts_with("fen:");
}

}  // namespace

BoardSize read_size(std::string_view text, const std::string& what) {
  const std::vector<Expression> sides = read_sides(text, what);
  if (sides.size() > 2)
    throw InputError(fmt::format("{} {}: write rows and columns, as in 4x9", what, in_quotes(text)));
  return {sides.front(), sides.back()};
}

bool board_names_a_file(std::string_view board) {
  try {
    if (!starts_as_fen(board) && !NamedBoard::is_named_by(board)) read_size(board);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

bool board_is_bare_fen(std::string_view board) {
  return forms::is_fen(board);
}

// Some text could be FEN or an expression for a size. It is taken as a size if its value is a whole number,
// as that of 4/4 is, or if it uses n and the question has an n.
bool is_typed_fen(const Question& question) {
  if (starts_as_fen(question.board)) return true;
  if (!board_is_bare_fen(question.board)) return false;
  try {
    const bool has_n =
        !question.n.empty() || question.command == Command::formula || question.command == Command::explain;
    const BoardSize size = read_size(question.board);
    return !(has_n && size.rows.uses('n')) && size.rows.value({}).get_den() != 1;
  } catch (const InputError&) {
    return true;
  }
}

BoardReader::BoardReader(const Question& question, std::optional<Piece> piece, const DrawnBoard* drawing,
                         Note note)
    : question_(question), piece_(std::move(piece)), note_(std::move(note)) {
  if (!question.wrap.empty()) {
    constexpr Wrap wraps[] = {Wrap::none, Wrap::cylinder, Wrap::torus, Wrap::cylinder, Wrap::torus};
    const std::size_t word =
        choose_word(question.wrap, {"none", "cylinder", "torus", "moebius", "klein"}, "--wrap");
    wrap_ = wraps[word];
    is_twisted_ = word > 2;
  }
  if (question.shifts && (wrap_ == Wrap::none || !question.up_to_symmetry))
    throw InputError(
        "--shifts adds the shifts of a wrapped board to its symmetries, so it needs --wrap and "
        "--up-to-symmetry");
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
  if (!drawings.empty()) return;
  if (NamedBoard::is_named_by(question.board)) {
    named_.emplace(question.board);
    return;
  }
  size_ = read_size(question.board);
  const std::vector<std::string> factors = split(plain_text(question.board), "*/");
  if (note_ && factors.size() == 2 && std::ranges::all_of(factors, [](const std::string& factor) {
        return forms::number_of(factor).has_value();
      })) {
    const std::string side = size_->rows.value({}).get_str();
    note_(fmt::format(
        "{} is a side of {}, so the board is {}x{}; {}", question.board, side, side, side,
        has_any_of(question.board, "/")
            ? "for FEN, write fen:" + question.board
            : fmt::format("for {0} rows and {1} columns, write {0}x{1}", factors[0], factors[1])));
  }
}

Board BoardReader::at(const Variables& variables) const {
  Board board = named_ ? named_->at(variables) : drawing_.board;
  if (size_)
    board = {size_->rows.value_in(variables, 0, longest_side),
             size_->columns.value_in(variables, 0, longest_side)};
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
  if (wrap_ == Wrap::none) return;
  const std::string kind = board.kind();
  if (!board.may_wrap())
    throw InputError(fmt::format("--wrap joins opposite edges, which the {} does not have", board.name()));
  if (!kind.empty() && is_twisted_)
    throw InputError(
        fmt::format("a {} can be a cylinder or a torus; a twist is for a rectangle of squares", kind));
  if ((is_twisted_ || question_.shifts) && !board.is_small())
    throw InputError(
        fmt::format("a board with a twist or --shifts has a limit of {} squares", Board::most_squares));
  board.wrap = wrap_;
  board.has_shifts = question_.shifts;
  if (is_twisted_) board.geometry = Twisted{};
  for (const FixedPiece& placed : board.fixed) piece_on(board, placed.piece);
}

// A square that is too large to list may still be counted on, if its only free squares are on a few
// diagonals.
std::optional<Band> BoardReader::band_of(const Board& board, Variables variables) const {
  constexpr int farthest = 1000;
  if (question_.command != Command::count || question_.holes_where.empty() || question_.complement ||
      question_.probability || !(question_.holes + question_.walls + question_.fixed).empty() ||
      !board.is_plain() || board.rows != board.columns)
    return std::nullopt;
  const Expression test = test_of_holes(board, variables);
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

// Unless the question gives them values, m and n are the board's rows and columns, or n is a shape's last
// size.
Expression BoardReader::test_of_holes(const Board& board, Variables& variables) const {
  if (std::holds_alternative<GraphBoard>(board.geometry))
    throw InputError("--holes-where tests a row and a column, which a graph does not have; use --holes");
  if (!named_) variables.insert({{'m', board.rows}, {'n', board.columns}});
  if (named_ && !named_->sides.back().uses('n'))
    variables.insert({'n', named_->sides.back().value_in(variables, 0, longest_side)});
  return {plain_text(question_.holes_where), "--holes-where", Expression::Syntax::test_of_a_square};
}

void BoardReader::add_holes_where(Board& board, Variables variables, const std::set<int>& occupied) const {
  const Expression test = test_of_holes(board, variables);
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
