// Bounds on equal armies that need no placement, and so serve a board of any size.
#pragma once

#include <optional>

#include "base/integer.hpp"
#include "model/board.hpp"
#include "run/run.hpp"

namespace truce::armies {

/// A pattern that suits any piece: army i takes the squares (i, slope * i), modulo the period.
struct Tile {
  long period;
  long slope;

  static Tile for_armies(const Piece& piece, int armies);
};

/// The piece must be plain. It serves plain boards of under 2^61 squares, and others only by a closed form.
std::optional<Bounds> bounds_on_a_huge_board(const Board& board, const Piece& piece, int armies,
                                             const Run& run);

}  // namespace truce::armies
