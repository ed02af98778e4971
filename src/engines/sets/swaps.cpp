// Local search for a large independent set, which is a set of non-attacking pieces.
//
// Start from the greedy set, row by row. Then take any square that nothing attacks; if there is none, take
// one that a single piece attacks, and evict that piece; and once in a while take any square at all. Attacks
// are followed on the board, so that no graph is stored, however far the piece rides.

#include <array>

#include "base/index_set.hpp"
#include "engines/sets/methods.hpp"

namespace truce {
namespace {

class Swapper {
 public:
  Swapper(const Board& board, const Piece& piece)
      : board_(board),
        piece_(piece),
        safe_(safe_squares(board, piece)),
        attackers_(board.size()),
        taken_(board.size()),
        attacked_{IndexSet(board.size()), IndexSet(board.size())} {
    for (int square = 0; square < board.size(); ++square) {
      if (safe_[square]) attacked_[0].add(square);
    }
  }

  std::vector<int> search(std::size_t enough, long steps, Random& random, Start start) try {
    for (int square = 0; square < board_.size() && start == Start::in_order; ++square) {
      if (attacked_[0].has(square)) toggle(square, 1);
    }
    while (!attacked_[0].empty() && taken_.size() < enough) toggle(attacked_[0].any(random), 1);
    best_ = taken_.items();
    for (long step = 0; step < steps && best_.size() < enough; ++step) {
      tick(4);
      const bool kick = attacked_[1].empty() || random.pick(200 + 10 * taken_.size()) == 0;
      const int square = kick ? random.pick(board_.size()) : attacked_[1].any(random);
      if (!safe_[square] || taken_.has(square)) continue;
      for (const int neighbour : conflicts_of(board_, square, piece_, piece_)) {
        if (taken_.has(neighbour)) toggle(neighbour, -1);
      }
      toggle(square, 1);
      while (!attacked_[0].empty()) toggle(attacked_[0].any(random), 1);
      if (taken_.size() <= best_.size()) continue;
      tick(taken_.size());
      best_ = taken_.items();
    }
    return std::move(best_);
  } catch (const Halt&) {
    return std::move(best_);
  }

 private:
  void toggle(int square, int sign) {
    sign > 0 ? taken_.add(square) : taken_.remove(square);
    add_attackers(square, 2 * sign);  // counting it as attacked twice keeps a taken square out of `attacked_`
    for (const int neighbour : conflicts_of(board_, square, piece_, piece_)) add_attackers(neighbour, sign);
  }

  void add_attackers(int square, int change) {
    if (!safe_[square]) return;
    if (attackers_[square] < 2) attacked_[attackers_[square]].remove(square);
    attackers_[square] += change;
    if (attackers_[square] < 2) attacked_[attackers_[square]].add(square);
  }

  const Board& board_;
  const Piece& piece_;
  std::vector<bool> safe_;
  std::vector<int> attackers_;
  std::vector<int> best_;
  IndexSet taken_;
  std::array<IndexSet, 2> attacked_;  // the empty squares with no attacker, and with one
};

}  // namespace

std::vector<int> large_by_greed(const Board& board, const Piece& piece, std::size_t enough) {
  const Piece both_ways = either_way(piece, piece);
  std::vector<bool> safe = safe_squares(board, piece);
  std::vector<int> squares;
  for (int square = 0; square < board.size() && squares.size() < enough; ++square) {
    if (!safe[square]) continue;
    squares.push_back(square);
    for (const Move& move : both_ways.moves())
      follow_move(board, square, move, [&](int other) { safe[other] = false; });
  }
  return squares;
}

std::vector<int> large_by_swaps(const Board& board, const Piece& piece, std::size_t enough, long steps,
                                Random random, Start start) {
  return Swapper(board, piece).search(enough, steps, random, start);
}

}  // namespace truce
