// A lower bound comes from a pattern: pieces along one line, or on a tile that repeats. An upper bound comes
// from cutting the board into lines, into chains of squares one move apart, or into small blocks, and adding
// up the most that each can hold. For the usual pieces the two bounds meet.

#include "optimise/sets/bare.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

#include "model/attacks.hpp"
#include "model/bounds.hpp"
#include "optimise/best_placement.hpp"

namespace truce {
namespace {

// One move strings the squares into chains, and a chain holds at most every other one of its squares, from
// the first. Those number f(0) - f(1) + f(2) - ..., where f(t) counts the squares with t more after them.
// Each difference f(2i) - f(2i+1) is linear in i while both are positive.
Integer most_by_chains(const Board& board, const Move& move) {
  const long a = std::abs(move.down);
  const long b = std::abs(move.across);
  const long last = std::min(a > 0 ? board.rows / a : board.columns, b > 0 ? board.columns / b : board.rows);
  const auto f = [&](const Integer& t) { return starts_of_step(board, t * a, t * b); };
  const Integer pairs = (last + 1) / 2;
  const Integer sum =
      pairs == 0 ? Integer(0) : pairs * (f(0) - f(1) + f(2 * pairs - 2) - f(2 * pairs - 1)) / 2;
  return sum + (last % 2 == 0 ? f(last) : 0);
}

// Cuts the board into blocks of this side, and adds up an upper bound for each. Rows and columns that are
// left over join the last block in their direction.
Integer most_by_blocks(const Board& board, const Piece& piece, long side, const Run& run) {
  const auto lengths = [&](long whole) {
    const long plain = std::max<long>(0, whole / side - 1);
    return std::array{std::pair(side, plain), std::pair(whole - plain * side, 1L)};
  };
  Integer total;
  for (const auto& [rows, down] : lengths(board.rows)) {
    for (const auto& [columns, across] : lengths(board.columns)) {
      if (down * std::min<long>(across, 1) == 0) continue;
      total += Integer(down) * across * largest_peaceful_set({rows, columns}, piece, run).upper.size;
    }
  }
  return total;
}

// Finds the largest peaceful set that repeats with a tile of this size. Each cell of the tile stands for all
// its copies on the board, and weighs as much as their number. Two cells clash if a move that fits on the
// board could join a copy of one to a copy of the other. The search finds a maximum-weight independent set:
// the heaviest cells with no clash.
class Tile {
 public:
  static constexpr int most_cells = 24;

  Tile(const Board& board, const Piece& piece, int rows, int columns) : rows_(rows), columns_(columns) {
    assert(rows * columns <= most_cells);
    for (int cell = 0; cell < rows * columns; ++cell) {
      const int row = cell / columns;
      const int column = cell % columns;
      weights_.push_back(Wide((board.rows - row - 1) / rows + 1) *
                         ((board.columns - column - 1) / columns + 1));
      for (const Move& move : piece.moves()) {
        for (long t = 1; t <= std::min(move.range, rows * columns); ++t) {
          const auto fits = [](long from, long step, long period, long side) {
            return period == side ? from + step >= 0 && from + step < side : std::abs(step) < side;
          };
          if (!fits(row, t * move.down, rows, board.rows) ||
              !fits(column, t * move.across, columns, board.columns))
            break;
          const auto other = wrap_around(row + t * move.down, rows) * columns +
                             wrap_around(column + t * move.across, columns);
          clashes_[cell] |= 1U << other;
          clashes_[other] |= 1U << cell;
        }
      }
    }
    std::uint32_t free = 0;
    for (int cell = 0; cell < rows * columns; ++cell)
      free |= (clashes_[cell] >> cell & 1) == 0 ? 1U << cell : 0;
    extend(free, 0, 0);
  }

  [[nodiscard]] Integer size() const { return to_integer(best_weight_); }
  bool operator()(Square square) const {
    return (best_ >> (square.row % rows_ * columns_ + square.column % columns_) & 1) != 0;
  }

 private:
  void extend(std::uint32_t free, std::uint32_t taken, Wide weight) {
    tick();
    if (weight > best_weight_) std::tie(best_, best_weight_) = std::pair(taken, weight);
    if (free == 0) return;
    const int cell = std::countr_zero(free);
    free &= free - 1;
    extend(free & ~clashes_[cell], taken | 1U << cell, weight + weights_[cell]);
    if ((free & clashes_[cell]) != 0) extend(free, taken, weight);
  }

  int rows_;
  int columns_;
  std::vector<Wide> weights_;
  std::array<std::uint32_t, most_cells> clashes_{};
  std::uint32_t best_ = 0;
  Wide best_weight_ = 0;
};

// On m by n with 2 <= m < n, fill the first and last columns. The columns between that they leave unattacked
// in the middle row, or the two middle rows, take a piece each, or two in every other column. That gives
// m + n - 1, which is the number of diagonals, unless both sides are even. It is then m + n - 2, and each
// colour has only half that many diagonals of one slope or the other.
//
// On a square board, fill the first column, and the last but for its corners. Two of the diagonals are single
// squares that attack each other, so 2n - 2 is the most.
Integer most_bishops(const Board& board) {
  if (std::min(board.rows, board.columns) == 1) return board.area();
  const bool loses_one = board.rows == board.columns || (board.rows % 2 == 0 && board.columns % 2 == 0);
  return Integer(board.rows) + board.columns - (loses_one ? 2 : 1);
}

// The bishops of the top row, and all but the corners of the bottom row, are at peace on a square.
bool holds_a_bishop(long side, Square square) {
  return square.row == 0 || (square.row == side - 1 && square.column > 0 && square.column < side - 1);
}

// The column of the queen in this row of a square whose side is at least 4. The queens stand a knight's move
// apart, in two runs. An odd side has those of the even side below it, and one in the corner.
long column_of_queen(long side, long row) {
  if (side % 2 == 1) return row == side - 1 ? row : column_of_queen(side - 1, row);
  if (side % 6 != 2) return row < side / 2 ? 2 * row + 1 : 2 * row - side;
  return row < side / 2 ? (2 * row + side / 2 - 1) % side : side - 1 - column_of_queen(side, side - 1 - row);
}

class BareSolver {
 public:
  BareSolver(const Board& board, const Piece& piece) : board_(board), piece_(piece) {
    set_.bounds = {0, board.area(), "no pieces", "counting"};
    set_.has = [](Square) { return false; };
  }

  BareSet solve(const Run& run) {
    if (board_.area() == 0) return set_;
    const long side = std::min(board_.rows, board_.columns);
    if (piece_.is_bishop()) {
      set_ = {{most_bishops(board_), most_bishops(board_), "the bishop formula", "lines"}, {}};
      if (board_.rows == board_.columns)
        set_.has = [side](Square square) { return holds_a_bishop(side, square); };
      return set_;
    }
    lower_upper(most_by_lines(board_, piece_), "lines");
    // Pauls (1874) placed n queens on n by n for every n from 4.
    if (is_within_a_queen() && side >= 4) {
      raise_lower(side, "Pauls's queens", [side](Square square) {
        return square.row < side && square.column == column_of_queen(side, square.row);
      });
    }
    try_lines();
    for (const Move& move : piece_.moves()) lower_upper(most_by_chains(board_, move), "chains");
    for (int cells = 1; cells <= Tile::most_cells && !is_settled(); ++cells) {
      for (int rows = 1; rows <= std::min<long>(cells, board_.rows); ++rows) {
        if (cells % rows != 0 || cells / rows > board_.columns) continue;
        const Tile tile(board_, piece_, rows, cells / rows);
        raise_lower(tile.size(), "a repeating pattern", tile);
      }
      if (cells == 8) try_blocks({2, 3, 4}, run);
    }
    try_blocks({6}, run);
    return set_;
  }

 private:
  [[nodiscard]] bool is_settled() const { return set_.bounds.lower == set_.bounds.upper; }

  [[nodiscard]] bool is_within_a_queen() const {
    return std::ranges::all_of(piece_.moves(), [](const Move& move) {
      return move.down * move.across == 0 || std::abs(move.down) == std::abs(move.across);
    });
  }

  void raise_lower(const Integer& size, const char* source, std::function<bool(Square)> has) {
    if (size <= set_.bounds.lower) return;
    set_ = {{size, set_.bounds.upper, source, set_.bounds.upper_source}, std::move(has)};
  }

  void lower_upper(const Integer& size, const char* source) {
    if (size < set_.bounds.upper)
      std::tie(set_.bounds.upper, set_.bounds.upper_source) = std::pair(size, source);
  }

  // Pieces at every multiple of a step are at peace if no move goes that way.
  void try_lines() {
    constexpr int longest = 4;
    for (int a = 0; a <= longest; ++a) {
      for (int b = -longest; b <= longest; ++b) {
        const auto is_parallel = [&](const Move& move) { return move.down * b == move.across * a; };
        if (std::gcd(a, b) != 1 || std::ranges::any_of(piece_.moves(), is_parallel)) continue;
        const long down = a > 0 ? (board_.rows - 1) / a : board_.columns;
        const long across = b != 0 ? (board_.columns - 1) / std::abs(b) : board_.rows;
        raise_lower(std::min(down, across) + 1, "one line of pieces", {});
      }
    }
  }

  void try_blocks(std::initializer_list<int> sides, const Run& run) {
    for (const int side : sides) {
      if (piece_.is_short_range() && !is_settled())
        lower_upper(most_by_blocks(board_, piece_, side, run), "blocks");
    }
  }

  const Board& board_;
  const Piece& piece_;
  BareSet set_;
};

}  // namespace

BareSet largest_on_bare_board(const Board& board, const Piece& piece, const Run& run) {
  return BareSolver(board, piece).solve(run);
}

}  // namespace truce
