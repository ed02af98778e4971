// What the ways of explaining share.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "explain/explain.hpp"
#include "formula/typeset.hpp"

namespace truce::explanation {

using Blocks = std::vector<Derivation::Block>;
using Cells = Derivation::Cells;

/// The largest side of a board that is drawn.
constexpr int widest_drawing = 26;

/// The attacking pairs of one piece, on boards in n or on one board.
struct Pairs {
  Pairs(const GridProblem& problem, Extent extent);

  /// The offsets from a piece to those that it attacks or is attacked by, on any board in question.
  std::set<Square> offsets;
  int reach = 0;
  std::string name;
  bool in_n;
  int rows = 0;  ///< of the given board
  int columns = 0;

  /// "f(n)", "f(8)" or "f(4, 9)".
  [[nodiscard]] std::string call(const std::string& function) const;
  /// The squares that one would attack on a board of this size.
  [[nodiscard]] std::vector<Square> rivals(Square square, int height, int width) const;
  /// The attacking pairs on a square board, counted one by one.
  [[nodiscard]] Integer count_on(int side) const;
};

/// A derivation of the number of attacking pairs: a polynomial in n, or a constant on a given board.
struct Chapter {
  Blocks blocks;
  Polynomial pairs;
  int valid_from = 0;  ///< a side from which the argument holds
};

// Each is in the file of its name.
Chapter by_growth(const Pairs& pairs);
Chapter by_degrees(const Pairs& pairs);
Chapter by_sections(const Pairs& pairs);

/// Full placements of rooks on a board of this side, or in n. The class that was asked for comes first.
Blocks by_pivot(std::optional<long> side, bool diagonal);
/// The count that the pivot argument gives.
Integer pivot_count(long side, bool diagonal);

Cells draw(int rows, int columns, const std::function<std::string(Square)>& cell);

}  // namespace truce::explanation
