#include "model/lines.hpp"

#include "model/attacks.hpp"

namespace truce {

std::vector<LineFamily> line_families(const Board& board, const Piece& piece,
                                      const std::vector<bool>& included) {
  std::vector<LineFamily> families;
  for (const Move& direction : piece.line_directions()) {
    LineFamily family{0, std::vector<int>(board.size(), -1)};
    const auto join = [&](int square) {
      if (included[square]) family.line_at[square] = family.lines;
    };
    for (int square = 0; square < board.size(); ++square) {
      if (!included[square] || family.line_at[square] >= 0) continue;
      join(square);
      follow_move(board, square, direction, join);
      follow_move(board, square, {-direction.down, -direction.across, direction.range}, join);
      ++family.lines;
    }
    families.push_back(std::move(family));
  }
  return families;
}

}  // namespace truce
