// The table of geometries. A new one does not compile until it has every member that IsGeometry requires.
#pragma once

#include <concepts>
#include <string>
#include <variant>

#include "geometry/band.hpp"
#include "geometry/box.hpp"
#include "geometry/graph_board.hpp"
#include "geometry/hex_board.hpp"
#include "geometry/plane.hpp"
#include "geometry/twisted.hpp"

namespace truce {

/// What a geometry provides. Each member is described in plane.hpp.
template <class T>
concept IsGeometry = requires(const T geometry, Layout layout, Symmetry symmetry, Square square, Step step,
                              Move move, Piece piece) {
  { T::is_lattice } -> std::convertible_to<bool>;
  { geometry.advance(layout, square, step) } -> std::same_as<bool>;
  { geometry.checked_step(layout, square, move) } -> std::same_as<bool>;
  { geometry.longest_ride(layout, step) } -> std::same_as<double>;
  { geometry.moves_of(piece) } -> std::same_as<std::vector<Move>>;
  { geometry.may_turn(piece) } -> std::same_as<bool>;
  { geometry.generators(layout) } -> std::same_as<std::vector<Symmetry>>;
  { geometry.named(layout, Turning::mirror) } -> std::same_as<std::optional<Symmetry>>;
  { geometry.points() } -> std::same_as<int>;
  { geometry.turned(symmetry, layout, square) } -> std::same_as<Square>;
  { geometry.turned(symmetry, step) } -> std::same_as<Step>;
  { geometry.shifts(layout) } -> std::same_as<std::vector<Step>>;
  { geometry.coordinates(layout, square) } -> std::same_as<Coordinates>;
  { geometry.name(layout) } -> std::same_as<std::string>;
  { geometry.kind(layout) } -> std::same_as<std::string>;
  { geometry.identity() } -> std::same_as<std::string>;
  { T::shapes() } -> std::same_as<std::vector<NamedShape<T>>>;
  { geometry.may_wrap() } -> std::same_as<bool>;
  { T::straights } -> std::convertible_to<Straights>;
  { geometry.orders(layout) } -> std::same_as<std::vector<SquareOrder>>;
  { geometry.polytope() } -> std::same_as<std::optional<Polytope>>;
  { geometry.frame(layout) } -> std::same_as<std::optional<Frame>>;
  { geometry.changes_in(step) } -> std::same_as<Coordinates>;
  { geometry.look() } -> std::same_as<Look>;
};

template <IsGeometry... Kinds>
using GeometryOf = std::variant<Kinds...>;

using Geometry = GeometryOf<Plane, HexBoard, Box, Twisted, GraphBoard, Band>;

}  // namespace truce
