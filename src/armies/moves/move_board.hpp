// A plane with the moves of a leaper, and prices on them (Theorem 12 of docs/proofs.md).
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "armies/army_board.hpp"

namespace truce::armies {

/// The board is turned so that its rows are the shorter side, and its squares are numbered by rows.
struct MoveBoard {
  static constexpr int most_steps = 8;
  static constexpr int most_width = 12;
  struct Step {
    int down;
    int across;
    friend auto operator<=>(const Step&, const Step&) = default;
  };
  struct Link {
    int upper;
    int lower;
    int step;  ///< from the upper end
  };

  /// Nothing unless the piece is a leaper with few steps, on a narrow plane with no joined edges.
  static std::optional<MoveBoard> of(const ArmyBoard& army_board);

  int rows = 0;
  int columns = 0;
  std::vector<bool> is_free;
  std::vector<Step> steps;  ///< ascending, with the opposite of each
  std::vector<Link> links;  ///< the moves between free squares, by upper end and then by step

  [[nodiscard]] int squares() const { return rows * columns; }
  [[nodiscard]] int reach() const { return steps.back().down; }
  [[nodiscard]] int opposite(int step) const { return static_cast<int>(steps.size()) - 1 - step; }
  /// The free square that a step leads to, or -1.
  [[nodiscard]] int after(int square, int step) const;
  /// Whether the step leads from an end of the link to some other square, and so has a part of its price.
  [[nodiscard]] bool has_part(const Link& link, int step) const;

  /// A symmetry is any of these bits, which are applied in this order.
  enum Turn : unsigned { flips_rows = 1, flips_columns = 2, transposes = 4 };
  [[nodiscard]] bool keeps(unsigned turn) const;
  [[nodiscard]] int image(int square, unsigned turn) const;
  [[nodiscard]] int image_of_step(int step, unsigned turn) const;
};

/// The parts of each link's price, by step. They must have the symmetries of the board.
template <class Number>
using MovePrices = std::vector<std::array<Number, MoveBoard::most_steps>>;

/// The squares of one army.
using Camp = std::vector<int>;

}  // namespace truce::armies
