// The types that all the methods for peaceful armies share. Peaceful armies are groups of pieces placed so
// that no piece attacks one of another army. The squares on which one army stands are called its camp.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/attacks.hpp"
#include "model/lines.hpp"
#include "optimise/search_bounds.hpp"
#include "run/fingerprint.hpp"

namespace truce::armies {

/// The squares of each army.
using ArmySquares = GroupSquares;
using Sizes = std::vector<int>;

constexpr int most_armies = 64;
constexpr long most_squares = 1'000'000;

/// A piece on a board without fixed pieces, with the structure that the methods share.
struct ArmyBoard {
  ArmyBoard(Board on, Piece of);

  Board board;
  Piece piece;
  std::vector<int> squares;          ///< the squares on which a piece may stand
  std::vector<LineFamily> families;  ///< the lines of each direction; a line can hold only one army
  Piece leaps;  ///< the moves that the lines do not cover, each with its opposite unless the board is a graph
  std::optional<AttackGraph> graph;  ///< absent if it would be too large
  bool is_rearranged = false;

  /// Returns the same board with its squares shuffled. The exact methods then do their work in another order,
  /// which makes a second run a check on the first.
  [[nodiscard]] ArmyBoard rearranged() const;
  /// Returns the name under which a checkpoint files the work of this method on armies of these sizes.
  [[nodiscard]] Fingerprint job(std::string_view method, const Sizes& sizes) const;

  [[nodiscard]] int size() const { return static_cast<int>(squares.size()); }
  [[nodiscard]] bool has_only_lines() const { return leaps.moves().empty(); }
  /// Whether peace keeps the armies on separate rows and separate columns.
  [[nodiscard]] bool is_rook_like() const {
    return board.is_plane() && piece.rides(0, 1) && piece.rides(1, 0) && !board.has_walls();
  }
};

/// The size of each army. The armies marked `open` share one size, which is to be maximised.
struct Goal {
  static constexpr int open = -1;
  Sizes sizes;

  [[nodiscard]] int armies() const { return static_cast<int>(sizes.size()); }
  [[nodiscard]] bool is_equal() const;
  [[nodiscard]] Sizes at(int size) const;
  /// Returns the size of the smallest open army, or -1 if some other army has fewer pieces than it must.
  [[nodiscard]] int value_of(const ArmySquares& camps) const;
};

/// Turns the number of the army on each square into the squares of each army. A negative number stands for an
/// empty square.
ArmySquares camps_of(const std::vector<int>& colours, int armies);

/// Merges the camps into `armies` larger ones, by dealing them out in turn.
ArmySquares merged(const ArmySquares& camps, int armies);

}  // namespace truce::armies
