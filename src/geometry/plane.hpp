// Squares in a plane, and the eight rotations and reflections of a rectangle.
#pragma once

#include <string>

#include "base/integer.hpp"
#include "geometry/terms.hpp"

namespace truce {

struct Plane {
  /// The squares of the rectangle that are not in its shape are marked as outside the board.
  enum class Shape { rectangle, staircase, diamond, aztec };
  Shape shape = Shape::rectangle;

  /// Whether a step means the same from every cell, so that its opposite undoes it and rides form lines.
  static constexpr bool is_lattice = true;

  /// Takes one step, and returns whether it ends in the printed rectangle. Rides pass over cells that are
  /// outside the shape, as over holes. A geometry with a twisted seam also turns the step, for a ride to go
  /// on with.
  static bool advance(const Layout& layout, Square& at, Step& step) {
    const Seams seams = seams_of(layout.wrap);
    at = {at.row + step.down, at.column + step.across};
    if (seams.joins_rows) at.row = static_cast<int>(wrap_around(at.row, layout.rows));
    if (seams.joins_columns) at.column = static_cast<int>(wrap_around(at.column, layout.columns));
    return at.row >= 0 && at.row < layout.rows && at.column >= 0 && at.column < layout.columns;
  }

  /// The checker's own version of `advance`. It is written separately, and as plainly as can be, so that a
  /// mistake in one of them shows.
  static bool checked_step(const Layout& layout, Square& square, Move& move) {
    square = {square.row + move.down, square.column + move.across};
    switch (layout.wrap) {
      case Wrap::torus: square.row = folded(square.row, layout.rows); [[fallthrough]];
      case Wrap::cylinder: square.column = folded(square.column, layout.columns); break;
      case Wrap::none: break;
    }
    return square.row >= 0 && square.row < layout.rows && square.column >= 0 &&
           square.column < layout.columns;
  }

  /// The most steps that a ride can take.
  static double longest_ride(const Layout& layout, Step step);
  /// The moves in this geometry of a piece that is given by its moves on ordinary squares. Throws InputError,
  /// with the reason, if it has no meaning here.
  static std::vector<Move> moves_of(const Piece& piece) { return piece.moves(); }
  /// Whether a ride or a shift can turn this piece into another, as a twist turns a pawn over.
  static bool may_turn(const Piece&) { return false; }

  /// Symmetries that generate all those of the board, if its holes and walls are not looked at.
  static std::vector<Symmetry> generators(const Layout& layout);
  /// The member of that group which has this name, if there is one.
  static std::optional<Symmetry> named(const Layout& layout, Turning turning);
  /// How many numbers those symmetries permute.
  static int points() { return 8; }
  /// Where one of them takes a square, and what it makes of a step.
  static Square turned(const Symmetry& symmetry, const Layout& layout, Square square);
  static Step turned(const Symmetry& symmetry, Step step);
  /// Steps that map a wrapped board onto itself, and generate all that do.
  static std::vector<Step> shifts(const Layout& layout);

  /// These are the `cells` of JSON, and the x and y of a `NamedShape`.
  [[nodiscard]] Coordinates coordinates(const Layout& layout, Square square) const;
  /// For a reader, such as "8x8 torus".
  [[nodiscard]] std::string name(const Layout& layout) const;
  /// One word, for JSON. It is empty for a rectangle.
  [[nodiscard]] std::string kind(const Layout& layout) const;
  /// Text for the names of saved work (model/identity.hpp), which tells this geometry from every other.
  static std::string identity() { return ""; }

  /// The boards of this geometry that users can name as `NAME:n`.
  static std::vector<NamedShape<Plane>> shapes();
  /// Whether `--wrap` may join its opposite edges.
  [[nodiscard]] bool may_wrap() const { return shape == Shape::rectangle; }
  static constexpr Straights straights = Straights::antidiagonals;
  /// The orders that a sweep should try; at least one. Those of a rectangle start by rows and by columns.
  [[nodiscard]] std::vector<SquareOrder> orders(const Layout& layout) const;
  /// The shape as it grows, with all its sides equal, if it is convex. Without one, a formula can only be
  /// fitted.
  [[nodiscard]] std::optional<Polytope> polytope() const;
  /// The board as a certificate describes it. Without a frame, there are no certificates on this board.
  static std::optional<Frame> frame(const Layout& layout) {
    return Frame{{layout.rows, layout.columns}, seams_of(layout.wrap)};
  }
  /// A step in the coordinates of the polytope and the frame.
  static Coordinates changes_in(Step step) { return {step.down, step.across}; }
  [[nodiscard]] Look look() const { return look::Squares{.is_cut = shape != Shape::rectangle}; }
};

/// Such as "8x8 torus", with `unwrapped` as the word for a board with no seam.
std::string sides_and_seams(const Layout& layout, const char* unwrapped);

/// A board may be too large to list its squares, so these symmetries do not permute squares. They permute the
/// eight ways in which the board can lie after turning or reflecting it. A way's number has one bit for each
/// field of `Turn`, and way 0 is the board as it is.
namespace plane {

/// The steps that make up a symmetry. They are applied in this order.
struct Turn {
  bool reverses_columns;
  bool reverses_rows;
  bool transposes;
};

/// The symmetry's number, from 0 to 7. It is part of the names of work in checkpoints, so it must not change.
inline int number_of(const Symmetry& symmetry) {
  return symmetry(0);
}

inline Turn turn_of(const Symmetry& symmetry) {
  const int bits = number_of(symmetry);
  return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
}

/// The group of all eight rotations and reflections.
const Group& symmetries();

const Symmetry& mirror();  ///< left and right change places
const Symmetry& flip();    ///< top and bottom change places
const Symmetry& half_turn();
const Symmetry& diagonal();
const Symmetry& quarter_turn();
const Symmetry& antidiagonal();

}  // namespace plane

}  // namespace truce
