#include "model/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace truce {
namespace {

constexpr int reverses_columns = 1;
constexpr int reverses_rows = 2;
constexpr int transposes = 4;

bool does(Symmetry symmetry, int part) {
  return (static_cast<int>(symmetry) & part) != 0;
}

Move turn(Symmetry symmetry, Move move) {
  if (does(symmetry, reverses_columns)) move.across = -move.across;
  if (does(symmetry, reverses_rows)) move.down = -move.down;
  if (does(symmetry, transposes)) std::swap(move.down, move.across);
  return move;
}

template <class Test>
std::vector<Symmetry> those_that(Test test) {
  std::vector<Symmetry> found;
  for (int bits = 0; bits < 8; ++bits) {
    if (test(static_cast<Symmetry>(bits))) found.push_back(static_cast<Symmetry>(bits));
  }
  return found;
}

bool preserves(Symmetry symmetry, const Board& board) {
  if (does(symmetry, transposes) && (board.rows != board.columns || board.wrap == Wrap::cylinder))
    return false;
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

Square apply(Symmetry symmetry, const Board& board, Square square) {
  if (does(symmetry, reverses_columns)) square.column = static_cast<int>(board.columns - 1 - square.column);
  if (does(symmetry, reverses_rows)) square.row = static_cast<int>(board.rows - 1 - square.row);
  if (does(symmetry, transposes)) std::swap(square.row, square.column);
  return square;
}

int apply(Symmetry symmetry, const Board& board, int index) {
  return board.index(apply(symmetry, board, board.square(index)));
}

Placement apply(Symmetry symmetry, const Board& board, Placement placement) {
  for (auto& group : placement) {
    for (Square& square : group) square = apply(symmetry, board, square);
  }
  return placement;
}

Piece apply(Symmetry symmetry, const Piece& piece) {
  std::vector<Move> moves = piece.moves();
  for (Move& move : moves) move = turn(symmetry, move);
  return {piece.name(), std::move(moves)};
}

Symmetry compose(Symmetry second, Symmetry first) {
  const Move probe{1, 2};  // its eight images differ
  const Move image = turn(second, turn(first, probe));
  return those_that([&](Symmetry symmetry) { return turn(symmetry, probe) == image; }).front();
}

SymmetryGroup::SymmetryGroup(const std::vector<Symmetry>& generators) {
  for (unsigned before = 0; before != bits_;) {
    before = bits_;
    for (const Symmetry generator : generators) {
      for (const Symmetry member : members()) bits_ |= 1U << static_cast<int>(compose(generator, member));
    }
  }
}

std::vector<Symmetry> SymmetryGroup::members() const {
  return those_that([&](Symmetry symmetry) { return has(symmetry); });
}

int SymmetryGroup::order() const {
  return std::popcount(bits_);
}

SymmetryGroup SymmetryGroup::joined(SymmetryGroup other) const {
  return those_that([&](Symmetry symmetry) { return has(symmetry) || other.has(symmetry); });
}

SymmetryGroup SymmetryGroup::conjugate(Symmetry g) const {
  const Symmetry inverse = compose(g, compose(g, g));
  return those_that([&](Symmetry symmetry) { return has(compose(inverse, compose(symmetry, g))); });
}

std::vector<int> SymmetryGroup::orbit(const Board& board, int index) const {
  std::vector<int> images{index};
  for (unsigned rest = bits_ & ~1U; rest != 0; rest &= rest - 1) {
    images.push_back(apply(static_cast<Symmetry>(std::countr_zero(rest)), board, index));
  }
  std::ranges::sort(images);
  images.erase(std::unique(images.begin(), images.end()), images.end());
  return images;
}

SymmetryGroup symmetries_of(const Board& board) {
  return those_that([&](Symmetry symmetry) { return preserves(symmetry, board); });
}

SymmetryGroup symmetries_of(const Board& board, const std::vector<Piece>& pieces) {
  return those_that([&](Symmetry symmetry) {
    const auto unchanged = [&](const Piece& piece) { return apply(symmetry, piece) == piece; };
    return std::ranges::all_of(pieces, unchanged) &&
           std::ranges::all_of(board.fixed, unchanged, &FixedPiece::piece) && preserves(symmetry, board);
  });
}

}  // namespace truce
