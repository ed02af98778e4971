#include "geometry/hex_board.hpp"

#include <fmt/format.h>

namespace truce {
namespace {

constexpr Step hexagon_sides[] = {{0, 1}, {1, 1}, {1, 0}, {0, -1}, {-1, -1}, {-1, 0}};

// The symmetry that takes direction i to `first` + `sense` * i.
Symmetry hexagon_turn(int first, int sense) {
  std::vector<int> images(6);
  for (int i = 0; i < 6; ++i) images[i] = static_cast<int>(wrap_around(first + sense * i, 6));
  return Symmetry(std::move(images));
}

}  // namespace

// Glinski's pieces: the two numbers of a leap are along lines that are 60 degrees apart.
std::vector<Move> HexBoard::moves_of(const Piece& piece) {
  const Group all_turns({hexagon_turn(1, 1), hexagon_turn(0, -1)});
  std::vector<Move> moves;
  for (const Move& move : piece.kinds_of_move("on hexagons")) {
    for (const Symmetry& turn : all_turns.members()) {
      const Step step = turned(turn, {-move.down, move.across});
      moves.push_back({step.down, step.across, move.range, move.gait});
    }
  }
  return moves;
}

std::vector<Symmetry> HexBoard::generators(const Layout& layout) const {
  if (shape != Shape::rhombus)
    return {hexagon_turn(shape == Shape::triangle ? 2 : 1, 1), hexagon_turn(3, -1)};
  const bool has_diagonals = Plane::named(layout, Turning::diagonal).has_value();
  return {hexagon_turn(3, 1), has_diagonals ? hexagon_turn(2, -1) : Symmetry()};
}

std::optional<Symmetry> HexBoard::named(const Layout& layout, Turning turning) const {
  std::optional<Symmetry> symmetry;
  switch (turning) {
    case Turning::sixth_turn: symmetry = hexagon_turn(1, 1); break;
    case Turning::third_turn: symmetry = hexagon_turn(2, 1); break;
    case Turning::half_turn: symmetry = hexagon_turn(3, 1); break;
    case Turning::flip: symmetry = hexagon_turn(0, -1); break;
    case Turning::diagonal: symmetry = hexagon_turn(2, -1); break;
    case Turning::mirror: symmetry = hexagon_turn(3, -1); break;
    case Turning::antidiagonal: symmetry = hexagon_turn(5, -1); break;
    case Turning::quarter_turn: break;
  }
  return symmetry && Group(generators(layout)).has(*symmetry) ? symmetry : std::nullopt;
}

// It turns about the centre, whose place is a whole number of sixths of a cell.
Square HexBoard::turned(const Symmetry& symmetry, const Layout& layout, Square square) const {
  const auto row = static_cast<int>((shape == Shape::triangle ? 4 : 3) * (layout.rows - 1));
  const auto column = static_cast<int>((shape == Shape::triangle ? 2 : 3) * (layout.columns - 1));
  const Step image = turned(symmetry, {6 * square.row - row, 6 * square.column - column});
  return {(image.down + row) / 6, (image.across + column) / 6};
}

Step HexBoard::turned(const Symmetry& symmetry, Step step) {
  const Step across = hexagon_sides[symmetry(0)];
  const Step down = hexagon_sides[symmetry(2)];
  return {step.across * across.down + step.down * down.down,
          step.across * across.across + step.down * down.across};
}

Coordinates HexBoard::coordinates(const Layout& layout, Square square) const {
  const long centre = shape == Shape::hexagon ? layout.rows / 2 : 0;
  return {layout.rows - 1 - square.row - centre, square.column - centre};
}

std::string HexBoard::name(const Layout& layout) const {
  if (shape == Shape::rhombus) return sides_and_seams(layout, "rhombus") + " of hexagons";
  return shape == Shape::triangle ? fmt::format("triangle of hexagons of side {}", layout.rows)
                                  : fmt::format("hexagon of side {}", (layout.rows + 1) / 2);
}

std::string HexBoard::kind(const Layout&) const {
  constexpr const char* kinds[] = {"triangle", "hexagon", "rhombus"};
  return kinds[static_cast<int>(shape)];
}

std::vector<NamedShape<HexBoard>> HexBoard::shapes() {
  return {{"triangle",
           {Shape::triangle},
           [](long n) { return n; },
           [](long n, long x, long y) { return x + y < n; }},
          {"hexagon",
           {Shape::hexagon},
           [](long n) { return 2 * n - 1; },
           [](long n, long x, long y) { return std::abs(x + y) < n; }}};
}

// Along the lines of a rook and of a bishop, each from either end.
std::vector<SquareOrder> HexBoard::orders(const Layout&) {
  std::vector<SquareOrder> all;
  for (const int sign : {1, -1}) {
    for (const int lane : {1, -1}) {
      all.push_back(linear_order({sign, 0}, {0, lane}));
      all.push_back(linear_order({0, sign}, {lane, 0}));
      all.push_back(linear_order({sign, sign}, {-lane, lane}));
      all.push_back(linear_order({-sign, 2 * sign}, {lane, 0}));
    }
  }
  return all;
}

std::optional<Polytope> HexBoard::polytope() const {
  switch (shape) {
    case Shape::triangle: return Plane{Plane::Shape::staircase}.polytope();
    case Shape::hexagon:
      return Polytope{2, {{{1, 0}, 1}, {{0, 1}, 1}, {{1, -1}, 1}, {{-1, 0}, 1}, {{0, -1}, 1}, {{-1, 1}, 1}}};
    case Shape::rhombus: break;
  }
  return Polytope::cube(2);
}

}  // namespace truce
