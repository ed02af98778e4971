#include "model/attacks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace truce {

std::vector<int> conflicts_of(const Board& board, int from, const Piece& piece, const Piece& other) {
  std::vector<int> conflicts;
  const auto add = [&](int square) { conflicts.push_back(square); };
  for (const Move& move : board.moves_from(from, piece)) follow_move(board, from, move, add);
  for (const Move& move : board.moves_from(from, other)) {
    if (!std::ranges::binary_search(piece.moves(), move.reversed()))
      follow_move(board, from, move.reversed(), add);
  }
  std::ranges::sort(conflicts);
  conflicts.erase(std::unique(conflicts.begin(), conflicts.end()), conflicts.end());
  return conflicts;
}

Piece either_way(const Piece& piece, const Piece& other) {
  std::vector<Move> moves = piece.moves();
  for (const Move& move : other.moves()) moves.push_back(move.reversed());
  return {"", std::move(moves)};
}

double degree_bound(const Board& board, const Piece& piece) {
  double total = 0;
  for (const Move& move : piece.moves()) {
    const double steps = std::visit(
        [&](const auto& shape) {
          return shape.longest_ride(board.layout(), {move.down, move.across});
        },
        board.geometry);
    total += move.range == Move::unlimited ? steps : std::min<double>(steps, move.range);
  }
  return std::min(total, static_cast<double>(board.rows) * static_cast<double>(board.columns));
}

AttackGraph::AttackGraph(const Board& board, const Piece& piece) : vertex_at(board.size(), -1) {
  const std::vector<bool> safe = safe_squares(board, piece);
  for (int square = 0; square < board.size(); ++square) {
    if (!safe[square]) continue;
    vertex_at[square] = size();
    squares.push_back(square);
  }
  for (const int square : squares) {
    std::vector<int> conflicts = conflicts_of(board, square, piece, piece);
    for (int& other : conflicts) other = vertex_at[other];
    std::erase(conflicts, -1);
    neighbours.push_back(std::move(conflicts));
  }
}

bool AttackGraph::fits(const Board& board, const Piece& piece) {
  return board.is_small() && board.open_area().get_d() * degree_bound(board, piece) <= most_edges;
}

std::vector<bool> safe_squares(const Board& board, const Piece& piece) {
  std::vector<bool> safe = board.open_squares();
  for (const FixedPiece& placed : board.fixed) {
    for (const int other : conflicts_of(board, board.index(placed.square), placed.piece, piece))
      safe[other] = false;
  }
  return safe;
}

std::vector<int> fixed_conflicts(const Board& board, const Piece& piece) {
  std::vector<int> conflicts(board.size());
  for (const FixedPiece& placed : board.fixed) {
    for (const int square : conflicts_of(board, board.index(placed.square), placed.piece, piece))
      ++conflicts[square];
  }
  return conflicts;
}

int attacks_among_fixed(const Board& board) {
  if (board.fixed.empty()) return 0;
  std::vector<bool> taken(board.size());
  for (const FixedPiece& placed : board.fixed) taken[board.index(placed.square)] = true;
  std::set<std::pair<int, int>> pairs;
  for (const FixedPiece& placed : board.fixed) {
    const int from = board.index(placed.square);
    for (const Move& move : placed.piece.moves()) {
      follow_move(board, from, move, [&](int to) {
        if (taken[to]) pairs.insert(std::minmax(from, to));
      });
    }
  }
  return static_cast<int>(pairs.size());
}

}  // namespace truce
