// Hexagonal cells. Each row is drawn half a cell to the left of the one above, so a cell touches its
// neighbours in its row and its column, and on its diagonal from top left to bottom right.
//
// A symmetry permutes those six directions. They are numbered clockwise from the one along a row.
#pragma once

#include "geometry/plane.hpp"

namespace truce {

struct HexBoard {
  enum class Shape { triangle, hexagon, rhombus };
  Shape shape;

  static constexpr bool is_lattice = true;
  static bool advance(const Layout& layout, Square& at, Step& step) {
    return Plane::advance(layout, at, step);
  }
  static bool checked_step(const Layout& layout, Square& square, Move& move) {
    return Plane::checked_step(layout, square, move);
  }
  static double longest_ride(const Layout& layout, Step step) { return Plane::longest_ride(layout, step); }
  static std::vector<Move> moves_of(const Piece& piece);
  static bool may_turn(const Piece&) { return false; }
  [[nodiscard]] std::vector<Symmetry> generators(const Layout& layout) const;
  [[nodiscard]] std::optional<Symmetry> named(const Layout& layout, Turning turning) const;
  static int points() { return 6; }
  [[nodiscard]] Square turned(const Symmetry& symmetry, const Layout& layout, Square square) const;
  static Step turned(const Symmetry& symmetry, Step step);
  static std::vector<Step> shifts(const Layout& layout) { return Plane::shifts(layout); }
  [[nodiscard]] Coordinates coordinates(const Layout& layout, Square square) const;
  [[nodiscard]] std::string name(const Layout& layout) const;
  [[nodiscard]] std::string kind(const Layout& layout) const;
  [[nodiscard]] std::string identity() const { return kind({}); }
  static std::vector<NamedShape<HexBoard>> shapes();
  [[nodiscard]] bool may_wrap() const { return shape == Shape::rhombus; }
  static constexpr Straights straights = Straights::rows_and_diagonals;
  static std::vector<SquareOrder> orders(const Layout& layout);
  [[nodiscard]] std::optional<Polytope> polytope() const;
  static std::optional<Frame> frame(const Layout& layout) { return Plane::frame(layout); }
  static Coordinates changes_in(Step step) { return Plane::changes_in(step); }
  [[nodiscard]] Look look() const { return look::Hexagons{shape == Shape::hexagon}; }
};

}  // namespace truce
