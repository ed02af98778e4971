// The types with which a geometry describes itself to the readers, the writers and the rules.
#pragma once

#include <string_view>
#include <variant>

#include "base/graph.hpp"
#include "geometry/group.hpp"
#include "geometry/orders.hpp"
#include "geometry/piece.hpp"
#include "geometry/polytope.hpp"

namespace truce {

/// Which lines of the printed rectangle are lines of the board, for `--per-row` and its like. Each value
/// includes the lines of the one before.
enum class Straights { none, columns, rows_and_diagonals, antidiagonals };

/// The board in the words of a certificate (docs/certificates.md): a box, or a graph.
struct Frame {
  std::vector<long> sides;
  Seams seams{};  ///< `joins_columns` is for the last side, and `joins_rows` for all the others
  bool is_twisted = false;
  const Graph* edges = nullptr;
};

/// The ways in which the writers can draw a board.
namespace look {

struct Squares {
  bool is_twisted = false;
  bool is_cut = false;  ///< some of the rectangle is outside the board
};

struct Hexagons {
  bool is_centred;  ///< the bottom row starts half way along the rectangle's
};

struct Layers {
  std::vector<long> sides;
};

struct Vertices {
  const Graph* graph;
};

}  // namespace look

using Look = std::variant<look::Squares, look::Hexagons, look::Layers, look::Vertices>;

/// A board that users name as `NAME:n`. It is cut from a square.
template <class Kind>
struct NamedShape {
  std::string_view name;
  Kind geometry;
  long (*side)(long n);                 ///< of the square
  bool (*has)(long n, long x, long y);  ///< whether the cell with these `coordinates` is in the shape
};

}  // namespace truce
