#include "armies/knights.hpp"

#include <algorithm>
#include <cstdlib>

namespace truce::armies {

bool is_two_armies_of_knights(const Board& board, const Piece& piece, int armies) {
  return armies == 2 && board.is_plain() && board.rows == board.columns && piece == Piece("", all_ways(1, 2));
}

ArmySquares knight_halves(const Board& board) {
  ArmySquares camps(2);
  for (int index = 0; index < board.size(); ++index) {
    const Square square = board.square(index);
    const long offset = 2 * square.column + 1 - board.columns;  // from the middle, in half squares
    if (std::abs(offset) > 2 || (std::abs(offset) == 2 && square.row % 2 == 0))
      camps[offset > 0 ? 1 : 0].push_back(index);
  }
  return camps;
}

Integer knights_in_a_half(long side) {
  return Integer(side - 1) * (side - 1) / 2;
}

std::optional<Integer> most_knights(const Board& board, const Piece& piece, int armies) {
  if (armies % 2 != 0 || !is_two_armies_of_knights(board, piece, 2) || board.rows < first_side_for_knights)
    return std::nullopt;
  return knights_in_a_half(board.rows) / (armies / 2);
}

Rational least_loss_of_knights(int armies) {
  constexpr long scale = 1000;
  const Integer root = sqrt(Integer(14) * armies * scale * scale);  // rounded down, as are the quotients
  return fraction(
      std::max<Integer>(std::min<Integer>(scale, root / (2 * armies)), (root - 4 * scale) / armies), scale);
}

}  // namespace truce::armies
