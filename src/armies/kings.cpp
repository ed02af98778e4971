#include "armies/kings.hpp"

#include <algorithm>
#include <cassert>

namespace truce::armies {
namespace {

// A shore is a shape for the border between the two armies. The first army either fills a rectangle in a
// corner line by line, or takes all that is left when such a rectangle is filled in that way.
struct Shore {
  Integer empty;  // the most squares that the border leaves empty
  long rows;
  long columns;
  bool by_rows;
  bool is_outside = false;
};

Integer ceiling(const Integer& value, const Integer& divisor) {
  return (value + divisor - 1) / divisor;
}

// Among the rectangles that have at least this area and fit within these sides, finds one whose height plus
// width is least. That is the one nearest to a square.
std::optional<std::pair<long, long>> squarest(const Integer& area, long rows, long columns) {
  if (area > Integer(rows) * columns) return std::nullopt;
  const long height = std::clamp<Integer>(sqrt(area), ceiling(area, columns), rows).get_si();
  return std::pair(height, ceiling(area, height).get_si());
}

// Finds the shore that leaves the fewest squares empty round a first army of this size. The size must be at
// least 1, and less than the board's area.
Shore shortest_shore(const Board& board, const Integer& size) {
  assert(size >= 1 && size < board.area());
  const long m = board.rows;
  const long n = board.columns;
  const auto [k, w] = *squarest(board.area() - size, m, n);
  std::vector<Shore> shores{{Integer(k) + w - 1, k, w, true, true}};
  if (size <= Integer(m - 1) * n) shores.push_back({n + (size % n != 0 ? 1 : 0), m, n, true});
  if (size <= Integer(n - 1) * m) shores.push_back({m + (size % m != 0 ? 1 : 0), m, n, false});
  if (const auto corner = squarest(size, m - 1, n - 1))
    shores.push_back({Integer(corner->first) + corner->second + 1, corner->first, corner->second, true});
  return std::ranges::min(shores, {}, &Shore::empty);
}

}  // namespace

bool is_two_armies_of_kings(const Board& board, const Piece& piece, int armies) {
  std::vector<Move> moves = all_ways(0, 1);
  std::ranges::copy(all_ways(1, 1), std::back_inserter(moves));
  return armies == 2 && board.is_plain() && piece == Piece("", moves);
}

bool kings_fit(const Board& board, const Integer& first, const Integer& second) {
  if (first + second > board.area()) return false;
  return first == 0 || second == 0 || first + second + shortest_shore(board, first).empty <= board.area();
}

Integer equal_king_armies(const Board& board) {
  Integer size = 0;
  for (Integer too_large = board.area() / 2 + 1; too_large - size > 1;) {
    const Integer middle = (size + too_large) / 2;
    (kings_fit(board, middle, middle) ? size : too_large) = middle;
  }
  return size;
}

ArmySquares king_camps(const Board& board, int first) {
  std::vector<int> colours(board.size(), first >= board.size() ? 0 : 1);
  if (first == 0 || first >= board.size()) return camps_of(colours, 2);
  const Shore shore = shortest_shore(board, first);
  std::ranges::fill(colours, shore.is_outside ? 0 : 1);
  for (long i = 0; i < (shore.is_outside ? board.size() - first : first); ++i) {
    const long square = shore.by_rows ? i / shore.columns * board.columns + i % shore.columns
                                      : i % shore.rows * board.columns + i / shore.rows;
    colours[square] = shore.is_outside ? 1 : 0;
  }
  for (int square = 0; square < board.size(); ++square) {
    for (int i = 0; i < 9 && colours[square] == 1; ++i) {
      const Square beside{board.square(square).row + i / 3 - 1, board.square(square).column + i % 3 - 1};
      if (board.contains(beside) && colours[board.index(beside)] == 0) colours[square] = -1;
    }
  }
  return camps_of(colours, 2);
}

}  // namespace truce::armies
