#include "geometry/plane.hpp"

namespace truce::plane {

// The first generator reverses the columns, and the second transposes. On ways 4 to 7 the board is already
// transposed, so there the first reverses what were its rows, and changes the bit for rows.
const Group& symmetries() {
  static const Group all({Symmetry({1, 0, 3, 2, 6, 7, 4, 5}), Symmetry({4, 5, 6, 7, 0, 1, 2, 3})});
  return all;
}

const Symmetry& mirror() {
  return symmetries().members()[1];
}

const Symmetry& flip() {
  return symmetries().members()[2];
}

const Symmetry& half_turn() {
  return symmetries().members()[3];
}

const Symmetry& diagonal() {
  return symmetries().members()[4];
}

const Symmetry& quarter_turn() {
  return symmetries().members()[5];
}

const Symmetry& antidiagonal() {
  return symmetries().members()[7];
}

}  // namespace truce::plane
