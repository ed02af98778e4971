// The attack graph: which squares attack which, on a board with no pieces in the way.
//
// A rider is a piece that repeats its step along a line, as a rook does. An x-ray attack is one that it would
// make if it could pass through other pieces, and those are the attacks found here.
//
// The board must take the pieces as plain (`Board::takes_as_plain`).
//
// X-ray attacks are enough to decide whether a placement is peaceful, that is, free of attacks. A rider that
// is blocked attacks its blocker, so a placement has no attacks exactly when it has no x-ray attacks. The
// same holds for attacks between armies of one kind of piece: a blocker from the rider's own army has the
// same move, and so carries the attack on.
#pragma once

#include <vector>

#include "base/graph.hpp"
#include "base/integer.hpp"
#include "base/ticks.hpp"
#include "model/board.hpp"

namespace truce {

template <class Advance, class Visit>
[[gnu::always_inline]] inline void follow_steps(const Board& board, int from, const Move& move,
                                                Advance advance, Visit& visit) {
  Square at = board.square(from);
  Step step{move.down, move.across};
  for (int steps = 0; steps < move.range && advance(at, step); ++steps) {
    tick();
    const int index = board.index(at);
    if (index == from || board.at(index) == Terrain::wall) return;
    if (board.at(index) == Terrain::free && !visit(index)) return;
  }
}

/// Calls `visit(square)` for each free cell that one move reaches from `from`, nearest first, for as long
/// as it returns true. A plane has a loop of its own, since several methods spend their time here.
template <class Visit>
[[gnu::always_inline]] inline void follow_move_while(const Board& board, int from, const Move& move,
                                                     Visit visit) {
  const auto on_a_plane = [layout = board.layout()](Square& at, Step& step) {
    return Plane::advance(layout, at, step);
  };
  if (std::holds_alternative<Plane>(board.geometry))
    return follow_steps(board, from, move, on_a_plane, visit);
  follow_steps(
      board, from, move, [&](Square& at, Step& step) { return board.advance(at, step); }, visit);
}

template <class Visit>
void follow_move(const Board& board, int from, const Move& move, Visit visit) {
  follow_move_while(board, from, move, [&](int square) {
    visit(square);
    return true;
  });
}

/// The free cells on which a piece `other` would attack, or be attacked by, `piece` on `from`. Sorted.
std::vector<int> conflicts_of(const Board& board, int from, const Piece& piece, const Piece& other);

/// A piece with the moves of `piece` and the reversed moves of `other`. From the square of `piece`, it
/// attacks every square on which `other` would attack it or be attacked by it.
Piece either_way(const Piece& piece, const Piece& other);
/// Whether the reverse of each of its moves is one too.
inline bool goes_both_ways(const Piece& piece) {
  return either_way(piece, piece) == piece;
}

/// An upper bound on the mean number of squares that the piece attacks, on a board of any size.
double degree_bound(const Board& board, const Piece& piece);

/// A graph with a vertex for each square on which a new piece neither attacks a fixed piece nor is attacked
/// by one. Two vertices are joined if a piece on one would attack a piece on the other.
struct AttackGraph {
  static constexpr double most_edges = 1e8;

  std::vector<int> squares;    ///< the square of each vertex, ascending
  std::vector<int> vertex_at;  ///< the vertex of each square, or -1
  Graph neighbours;

  AttackGraph(const Board& board, const Piece& piece);
  static bool fits(const Board& board, const Piece& piece);
  [[nodiscard]] int size() const { return static_cast<int>(squares.size()); }
};

/// For each square, whether a new piece may stand there at peace with the fixed ones.
std::vector<bool> safe_squares(const Board& board, const Piece& piece);

/// For each square, the number of fixed pieces that would attack a piece there or be attacked by it, counting
/// x-ray attacks.
std::vector<int> fixed_conflicts(const Board& board, const Piece& piece);

/// The number of pairs of fixed pieces in which one attacks the other, counting x-ray attacks.
int attacks_among_fixed(const Board& board);

}  // namespace truce
