// The checker. It shares no attack logic with the methods whose placements it checks.
#pragma once

#include <string>
#include <vector>

#include "model/board.hpp"

namespace truce {

/// Pieces on a board, each of some army. The board's fixed pieces are not looked at.
struct Position {
  struct Member {
    Square square;
    const Piece* piece = nullptr;
    int army = 0;
  };
  const Board* board = nullptr;
  std::vector<Member> members;
};

/// The placement's groups, each an army with its own piece, or all with the one piece given.
Position position_of(const Board& board, const std::vector<Piece>& pieces, const Placement& placement);

/// The memory that checking a peaceful placement takes.
std::size_t bytes_to_check(const Board& board, const Placement& placement);

/// Pieces that are off the board, in a hole or wall, or on the square of another.
std::vector<std::string> misplaced(const Position& position);

struct Rules {
  bool xray = false;            ///< riders pass through pieces
  bool between_armies = false;  ///< attacks within an army do not count
};

/// Each attacking pair once, in order of the attackers. No piece may be misplaced.
std::vector<Attack> attacks_in(const Position& position, Rules rules);

}  // namespace truce
