// A board: its size, geometry, holes, walls and fixed pieces.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/geometry.hpp"
#include "truce/result.hpp"

namespace truce {

/// No piece may stand in a hole or on a wall. A piece that slides, as a rook does, passes over a hole and
/// stops at a wall. A single step, such as a knight's, jumps over both. A square of the printed rectangle
/// that is not in the shape of the board is outside. A ride passes over it, and on a convex shape never comes
/// back in.
enum class Terrain : std::uint8_t { free, hole, wall, outside };

/// The mark of each terrain on a drawn board.
constexpr std::string_view terrain_marks = ".*# ";

/// A piece on a square.
struct FixedPiece {
  Square square;
  Piece piece;
};

/// A board of any size. Only a board of at most `most_squares` squares may have holes, walls or fixed
/// pieces, or use the functions that number its squares.
struct Board {
  static constexpr long most_squares = 4'000'000;

  long rows = 0;
  long columns = 0;
  Wrap wrap = Wrap::none;
  std::vector<Terrain> cells{};     ///< row by row; empty if all are free
  std::vector<FixedPiece> fixed{};  ///< each on a free cell
  Geometry geometry{};
  bool has_shifts = false;  ///< its symmetries include the shifts along its seams

  [[nodiscard]] Layout layout() const { return {rows, columns, wrap}; }
  /// Takes one step, as the geometry's `advance` does.
  bool advance(Square& at, Step& step) const {
    return std::visit([&](const auto& shape) { return shape.advance(layout(), at, step); }, geometry);
  }
  [[nodiscard]] Integer area() const { return Integer(rows) * columns; }
  /// The number of squares on which a new piece may stand.
  [[nodiscard]] Integer open_area() const;
  [[nodiscard]] bool is_small(long squares = most_squares) const;
  /// Whether its cells are squares in a plane, and its symmetries are among the eight of a square.
  [[nodiscard]] bool is_plane() const { return std::holds_alternative<Plane>(geometry) && !has_shifts; }
  // These ask the geometry, and geometry/plane.hpp describes them.
  [[nodiscard]] bool is_lattice() const;
  [[nodiscard]] bool may_turn(const Piece& piece) const;
  [[nodiscard]] bool may_wrap() const;
  [[nodiscard]] Straights straights() const;
  [[nodiscard]] std::vector<SquareOrder> orders() const;
  [[nodiscard]] std::optional<Polytope> polytope() const;
  [[nodiscard]] std::optional<Frame> frame() const;
  [[nodiscard]] Coordinates changes_in(const Move& move) const;
  [[nodiscard]] Look look() const;
  [[nodiscard]] std::string name() const;
  /// One word for its geometry or shape, which is empty for a rectangle.
  [[nodiscard]] std::string kind() const;
  /// Whether the piece is plain and stays the same piece wherever it goes, as a pawn does not on a twisted
  /// board. Then a piece that blocks an attack by its own kind carries it on, and attacks can be traced
  /// backwards.
  [[nodiscard]] bool takes_as_plain(const Piece& piece) const { return piece.is_plain() && !may_turn(piece); }
  /// The piece's moves. On a graph, where they are numbered as the neighbours are, only those that lead
  /// somewhere.
  [[nodiscard]] std::span<const Move> moves_from(int index, const Piece& piece) const;
  /// Such as "b4", or the name of a vertex.
  [[nodiscard]] std::string name_of(Square square) const;
  [[nodiscard]] Coordinates coordinates(Square square) const;
  /// Whether it is a plane with no holes, walls or fixed pieces.
  [[nodiscard]] bool is_bare() const { return is_plane() && cells.empty() && fixed.empty(); }
  /// Whether it is bare and none of its edges are joined.
  [[nodiscard]] bool is_plain() const { return is_bare() && wrap == Wrap::none; }
  [[nodiscard]] bool has_walls() const;
  [[nodiscard]] bool wraps_rows() const { return seams_of(wrap).joins_rows; }
  [[nodiscard]] bool wraps_columns() const { return seams_of(wrap).joins_columns; }

  [[nodiscard]] int size() const { return static_cast<int>(rows * columns); }
  [[nodiscard]] int index(Square square) const {
    return static_cast<int>(square.row * columns + square.column);
  }
  [[nodiscard]] Square square(int index) const {
    return {static_cast<int>(index / columns), static_cast<int>(index % columns)};
  }
  [[nodiscard]] bool contains(Square square) const {
    return square.row >= 0 && square.row < rows && square.column >= 0 && square.column < columns;
  }
  [[nodiscard]] Terrain at(int index) const { return cells.empty() ? Terrain::free : cells[index]; }
  void set(int index, Terrain cell);
  /// For each square, whether a new piece may stand there.
  [[nodiscard]] std::vector<bool> open_squares() const;
};

/// Takes a piece with its moves on ordinary squares, and gives it the moves that it has on this board. Throws
/// InputError, with the reason, if it has no meaning there.
Piece piece_on(const Board& board, const Piece& piece);

/// The names of armies on a drawn board. There is no 0, which may mean an empty square.
constexpr std::string_view army_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz123456789@$?";

/// Four times the squared distance from the square to the board's centre. The factor makes it a whole number.
long distance_from_centre(const Board& board, int index);

/// The letters of a column: a to z, then aa, ab and so on.
std::string file_name(long column);

/// The square's name as in chess, with a1 at the bottom left.
std::string square_name(Square square, long rows);

}  // namespace truce
