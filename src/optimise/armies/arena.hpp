// The problem of peaceful armies: no piece may attack one of another army.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/attacks.hpp"
#include "model/lines.hpp"
#include "optimise/bracket.hpp"
#include "run/fingerprint.hpp"

namespace truce::armies {

/// The squares of each army.
using ArmySquares = GroupSquares;
using Sizes = std::vector<int>;

constexpr int most_armies = 64;
constexpr long most_squares = 1'000'000;

/// A piece on a board without fixed pieces, with the structure that the methods share.
struct Arena {
  Arena(Board on, Piece of);

  Board board;
  Piece piece;
  std::vector<int> squares;          ///< the free ones
  std::vector<LineFamily> families;  ///< peace allows one army on each line
  Piece leaps;                       ///< the moves that the lines do not cover, each with its opposite
  std::optional<AttackGraph> graph;  ///< unless it would be too large
  bool is_rearranged = false;

  /// The same with its squares in another order, on which the exact methods take other paths.
  [[nodiscard]] Arena rearranged() const;
  /// Names the work of a method on armies of these sizes.
  [[nodiscard]] Fingerprint job(std::string_view method, const Sizes& sizes) const;

  [[nodiscard]] int size() const { return static_cast<int>(squares.size()); }
  [[nodiscard]] bool has_only_lines() const { return leaps.moves().empty(); }
  /// Whether peace keeps the armies on separate rows and separate columns.
  [[nodiscard]] bool is_rook_like() const {
    return piece.rides(0, 1) && piece.rides(1, 0) && !board.has_walls();
  }
};

/// The size of each army. Those marked `open` share one size, which is to be as large as it can.
struct Goal {
  static constexpr int open = -1;
  Sizes sizes;

  [[nodiscard]] int armies() const { return static_cast<int>(sizes.size()); }
  [[nodiscard]] bool is_equal() const;
  [[nodiscard]] Sizes at(int size) const;
  /// The open size that the camps reach, or -1 if another army is short.
  [[nodiscard]] int value_of(const ArmySquares& camps) const;
};

/// The camps of a colouring of the squares, in which a negative colour is an empty square.
ArmySquares camps_of(const std::vector<int>& colours, int armies);

/// `armies` camps, each made of as many of these as go round.
ArmySquares merged(const ArmySquares& camps, int armies);

}  // namespace truce::armies
