// The types and helpers that the derivations of `truce explain` share.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "explain/explain.hpp"
#include "explain/page.hpp"
#include "formula/typeset.hpp"

namespace truce::explanation {

using Cells = Derivation::Cells;

/// The largest side of a board that is drawn.
constexpr int widest_drawing = 26;

/// The ways in which two pieces of one kind can attack each other, on the n by n board for every n or on one
/// given board.
struct Pairs {
  Pairs(const GridProblem& problem, Extent extent);

  /// The offsets from a piece to those that it attacks or is attacked by, on any board in question.
  std::set<Square> offsets;
  int reach = 0;
  std::string name;
  bool in_n;
  int rows = 0;  ///< of the given board
  int columns = 0;

  /// Writes the function with the board's size as its argument: "f(n)", "f(8)" or "f(4, 9)".
  [[nodiscard]] std::string call(const std::string& function) const;
  /// The squares that would form an attacking pair with this one, on a board of this size.
  [[nodiscard]] std::vector<Square> conflicts(Square square, int height, int width) const;
  /// The attacking pairs on a square board, counted one by one.
  [[nodiscard]] Integer count_on(int side) const;
};

/// What a derivation finds for the number of attacking pairs: a polynomial in n, or a constant on a given
/// board.
struct Chapter {
  Polynomial pairs;
  int valid_from = 0;  ///< a side from which the argument holds
};

// The three derivations are in growth.cpp, degrees.cpp and sections.cpp.
Chapter by_growth(const Pairs& pairs, Page& page);
Chapter by_degrees(const Pairs& pairs, Page& page);
Chapter by_sections(const Pairs& pairs, Page& page);

/// Derives the number of ways to place n peaceful rooks on n by n, for this side or for every n, by following
/// the rook of the first column (the pivot). It treats both all placements and those that are symmetric about
/// the diagonal, and `diagonal` says which of them was asked for.
void by_pivot(std::optional<long> side, bool diagonal, Page& page);
/// The count that the pivot argument gives.
Integer pivot_count(long side, bool diagonal);

Cells draw(int rows, int columns, const std::function<std::string(Square)>& cell);

}  // namespace truce::explanation
