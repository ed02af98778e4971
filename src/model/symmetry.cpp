#include "model/symmetry.hpp"

#include <algorithm>
#include <map>

namespace truce {
namespace {

bool preserves(const Symmetry& symmetry, const Board& board) {
  const bool has_like_sides = board.rows == board.columns && board.wraps_rows() == board.wraps_columns();
  if (plane::turn_of(symmetry).transposes && !has_like_sides) return false;
  for (int i = 0; i < std::ssize(board.cells); ++i) {
    if (board.cells[i] != board.cells[apply(symmetry, board, i)]) return false;
  }
  std::map<Square, const Piece*> fixed;
  for (const FixedPiece& placed : board.fixed) fixed[placed.square] = &placed.piece;
  return std::ranges::all_of(board.fixed, [&](const FixedPiece& placed) {
    const auto image = fixed.find(apply(symmetry, board, placed.square));
    return image != fixed.end() && *image->second == placed.piece;
  });
}

}  // namespace

Square apply(const Symmetry& symmetry, const Board& board, Square square) {
  const plane::Turn turn = plane::turn_of(symmetry);
  if (turn.reverses_columns) square.column = static_cast<int>(board.columns - 1 - square.column);
  if (turn.reverses_rows) square.row = static_cast<int>(board.rows - 1 - square.row);
  if (turn.transposes) std::swap(square.row, square.column);
  return square;
}

int apply(const Symmetry& symmetry, const Board& board, int index) {
  return symmetry.is_identity() ? index : board.index(apply(symmetry, board, board.square(index)));
}

Placement apply(const Symmetry& symmetry, const Board& board, Placement placement) {
  for (auto& group : placement) {
    for (Square& square : group) square = apply(symmetry, board, square);
  }
  return placement;
}

Piece apply(const Symmetry& symmetry, const Piece& piece) {
  const plane::Turn turn = plane::turn_of(symmetry);
  std::vector<Move> moves = piece.moves();
  for (Move& move : moves) {
    if (turn.reverses_columns) move.across = -move.across;
    if (turn.reverses_rows) move.down = -move.down;
    if (turn.transposes) std::swap(move.down, move.across);
  }
  return {piece.name(), std::move(moves)};
}

std::vector<int> orbit_of(const Group& group, const Board& board, int index) {
  std::vector<int> images;
  images.reserve(group.order());
  for (const Symmetry& symmetry : group.members()) images.push_back(apply(symmetry, board, index));
  std::ranges::sort(images);
  images.erase(std::unique(images.begin(), images.end()), images.end());
  return images;
}

Group symmetries_of(const Board& board) {
  return plane::symmetries().those_that([&](const Symmetry& symmetry) { return preserves(symmetry, board); });
}

Group symmetries_of(const Board& board, const std::vector<Piece>& pieces) {
  return plane::symmetries().those_that([&](const Symmetry& symmetry) {
    const auto unchanged = [&](const Piece& piece) { return apply(symmetry, piece) == piece; };
    return std::ranges::all_of(pieces, unchanged) &&
           std::ranges::all_of(board.fixed, unchanged, &FixedPiece::piece) && preserves(symmetry, board);
  });
}

}  // namespace truce
