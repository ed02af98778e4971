// A band: a rectangle too large to list its squares, of which only a few diagonals are free. Only
// count/rook/long_band.cpp counts on it. The other methods keep to small boards or planes, and never see it.
#pragma once

#include "geometry/plane.hpp"

namespace truce {

struct Band : Plane {
  static constexpr int widest = 10;

  /// The value of column - row on each free diagonal, ascending. They span at most `widest`, with 0 among the
  /// numbers that they span.
  std::vector<int> diagonals;

  /// Both throw InputError, since no method counts with symmetry here.
  static std::vector<Symmetry> generators(const Layout& layout);
  static std::optional<Symmetry> named(const Layout& layout, Turning) { return generators(layout)[0]; }
  [[nodiscard]] std::string name(const Layout& layout) const;
  [[nodiscard]] std::string identity() const;
  static std::vector<NamedShape<Band>> shapes() { return {}; }
  static std::optional<Polytope> polytope() { return std::nullopt; }
  static std::optional<Frame> frame(const Layout&) { return std::nullopt; }
};

}  // namespace truce
