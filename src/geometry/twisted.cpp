#include "geometry/twisted.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace truce {

bool Twisted::advance(const Layout& layout, Square& at, Step& step) {
  const bool is_upside_down = wrap_around(at.column + step.across, 2 * layout.columns) >= layout.columns;
  if (!Plane::advance(layout, at, step)) return false;
  if (is_upside_down) {
    at.row = static_cast<int>(layout.rows - 1 - at.row);
    step.down = -step.down;
  }
  return true;
}

// The step crosses the seam as often as it must, turning over each time.
bool Twisted::checked_step(const Layout& layout, Square& square, Move& move) {
  square = {square.row + move.down, square.column + move.across};
  while (square.column < 0 || square.column >= layout.columns) {
    square.column += static_cast<int>(square.column < 0 ? layout.columns : -layout.columns);
    square.row = static_cast<int>(layout.rows - 1 - square.row);
    move.down = -move.down;
  }
  if (layout.wrap == Wrap::torus) square.row = folded(square.row, layout.rows);
  return square.row >= 0 && square.row < layout.rows;
}

bool Twisted::may_turn(const Piece& piece) {
  return std::ranges::any_of(piece.moves(), [&](const Move& move) {
    return !std::ranges::binary_search(piece.moves(), Move{-move.down, move.across, move.range, move.gait});
  });
}

// Twice round, the board is an ordinary cylinder or torus.
double Twisted::longest_ride(const Layout& layout, Step step) {
  const Layout doubled{layout.rows, 2 * layout.columns, layout.wrap};
  const double steps = Plane::longest_ride(doubled, step);
  return layout.rows == layout.columns ? std::min(steps, static_cast<double>(doubled.columns)) : steps;
}

// A shift down a Klein bottle must agree with its own reverse across the seam, and only half way round does.
std::vector<Step> Twisted::shifts(const Layout& layout) {
  std::vector<Step> steps{{0, 1}};
  if (layout.wrap == Wrap::torus && layout.rows % 2 == 0)
    steps.push_back({static_cast<int>(layout.rows / 2), 0});
  return steps;
}

std::string Twisted::name(const Layout& layout) {
  return fmt::format("{}x{} {}", layout.rows, layout.columns,
                     layout.wrap == Wrap::torus ? "Klein bottle" : "Moebius band");
}

}  // namespace truce
