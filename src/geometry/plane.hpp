// The rectangle of squares: how its edges may be joined, and its eight rotations and reflections.
#pragma once

#include "geometry/group.hpp"

namespace truce {

enum class Wrap { none, cylinder, torus };

/// Which opposite edges are glued together, without a twist.
struct Seams {
  bool joins_rows;
  bool joins_columns;
};

constexpr Seams seams_of(Wrap wrap) {
  switch (wrap) {
    case Wrap::none: break;
    case Wrap::cylinder: return {false, true};
    case Wrap::torus: return {true, true};
  }
  return {false, false};
}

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
