#include "model/problem.hpp"

#include <algorithm>
#include <numeric>

namespace truce {

long Problem::total_size() const {
  return std::accumulate(sizes.begin(), sizes.end(), 0L);
}

bool Problem::is_pairwise() const {
  const auto leaps = [](const Piece& piece) { return piece.is_leaper(); };
  return xray || attacks.is_peace() || attacks.is_any() || total_size() <= 2 - std::ssize(board.fixed) ||
         (std::ranges::all_of(pieces, leaps) && std::ranges::all_of(board.fixed, leaps, &FixedPiece::piece));
}

Problem Problem::transposed() const {
  Problem other = *this;
  std::swap(other.board.rows, other.board.columns);
  for (Piece& piece : other.pieces) piece = apply(Symmetry::diagonal, piece);
  other.symmetry = symmetry.conjugate(Symmetry::diagonal);
  return other;
}

Problem Problem::reoriented() const {
  if (board.is_bare() && board.wrap != Wrap::cylinder) return transposed();
  Problem other = *this;  // a half turn commutes with every symmetry
  std::ranges::reverse(other.board.cells);
  for (Piece& piece : other.pieces) piece = apply(Symmetry::half_turn, piece);
  for (FixedPiece& placed : other.board.fixed)
    placed = {apply(Symmetry::half_turn, board, placed.square), apply(Symmetry::half_turn, placed.piece)};
  return other;
}

Problem Problem::resized(long rows, long columns) const {
  Problem other = *this;
  other.board = {rows, columns, board.wrap};
  if (want == Want::any) other.sizes = {other.board.is_small() ? other.board.size() : AttackRange::unlimited};
  return other;
}

Tally select(const Problem& problem, Tally by_size) {
  if (problem.want == Want::exactly) return {entry(by_size, problem.total_size())};
  if (problem.want == Want::any) return {std::accumulate(by_size.begin(), by_size.end(), Integer(0))};
  if (std::ssize(by_size) > problem.total_size()) by_size.resize(problem.total_size() + 1);
  return by_size;
}

}  // namespace truce
