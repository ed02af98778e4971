#include "model/board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "truce/error.hpp"

namespace truce {

Integer Board::open_area() const {
  const auto closed = std::ranges::count_if(cells, [](Terrain cell) { return cell != Terrain::free; });
  return area() - closed - std::ssize(fixed);
}

bool Board::is_small(long squares) const {
  return rows <= most_squares && columns <= most_squares && rows * columns <= squares;
}

bool Board::is_lattice() const {
  return std::visit([](const auto& shape) { return shape.is_lattice; }, geometry);
}

std::string Board::kind() const {
  return std::visit([&](const auto& shape) { return shape.kind(layout()); }, geometry);
}

bool Board::may_turn(const Piece& piece) const {
  return std::visit([&](const auto& shape) { return shape.may_turn(piece); }, geometry);
}

bool Board::may_wrap() const {
  return std::visit([](const auto& shape) { return shape.may_wrap(); }, geometry);
}

Straights Board::straights() const {
  return std::visit([](const auto& shape) { return shape.straights; }, geometry);
}

std::vector<SquareOrder> Board::orders() const {
  return std::visit([&](const auto& shape) { return shape.orders(layout()); }, geometry);
}

std::optional<Polytope> Board::polytope() const {
  return std::visit([](const auto& shape) { return shape.polytope(); }, geometry);
}

std::optional<Frame> Board::frame() const {
  return std::visit([&](const auto& shape) { return shape.frame(layout()); }, geometry);
}

Coordinates Board::changes_in(const Move& move) const {
  return std::visit([&](const auto& shape) { return shape.changes_in({move.down, move.across}); }, geometry);
}

Look Board::look() const {
  return std::visit([](const auto& shape) { return shape.look(); }, geometry);
}

std::string Board::name() const {
  return std::visit([&](const auto& shape) { return shape.name(layout()); }, geometry);
}

std::span<const Move> Board::moves_from(int index, const Piece& piece) const {
  const std::span<const Move> moves = piece.moves();
  const auto* graph_board = std::get_if<GraphBoard>(&geometry);
  return graph_board != nullptr ? moves.first(std::min(moves.size(), graph_board->graph()[index].size()))
                                : moves;
}

std::string Board::name_of(Square square) const {
  const auto* graph_board = std::get_if<GraphBoard>(&geometry);
  return graph_board != nullptr ? graph_board->label_of(square.column) : square_name(square, rows);
}

Coordinates Board::coordinates(Square square) const {
  return std::visit([&](const auto& shape) { return shape.coordinates(layout(), square); }, geometry);
}

bool Board::has_walls() const {
  return std::ranges::find(cells, Terrain::wall) != cells.end();
}

void Board::set(int index, Terrain cell) {
  if (at(index) == cell) return;
  cells.resize(size(), Terrain::free);
  cells[index] = cell;
}

std::vector<bool> Board::open_squares() const {
  std::vector<bool> open(size());
  for (int i = 0; i < size(); ++i) open[i] = at(i) == Terrain::free;
  for (const FixedPiece& placed : fixed) open[index(placed.square)] = false;
  return open;
}

Piece piece_on(const Board& board, const Piece& piece) {
  if (board.has_shifts && board.may_turn(piece))
    throw InputError(
        fmt::format("--shifts does not apply to the {}, since a shift across a twisted seam turns it over",
                    piece.name()));
  if (board.is_plane() || piece.is_blocker()) return piece;
  return {piece.name(), std::visit([&](const auto& shape) { return shape.moves_of(piece); }, board.geometry)};
}

long distance_from_centre(const Board& board, int index) {
  const Square square = board.square(index);
  const long down = 2L * square.row + 1 - board.rows;
  const long across = 2L * square.column + 1 - board.columns;
  return down * down + across * across;
}

std::string file_name(long column) {
  std::string name;
  for (long rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
    name.insert(name.begin(), static_cast<char>('a' + (rest - 1) % 26));
  }
  return name;
}

std::string square_name(Square square, long rows) {
  return file_name(square.column) + std::to_string(rows - square.row);
}

}  // namespace truce
