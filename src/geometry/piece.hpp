// A piece is its set of attacking moves. Methods are chosen from those, never from its name.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace truce {

/// How a move is affected by the pieces in its way.
enum class Gait : std::uint8_t {
  plain,  ///< it ends at the first piece
  hop,    ///< it attacks only past the first piece, the screen; its range, 1 or unlimited, counts from there
  lame,   ///< it is one leap, which fails if a piece stands on its path: straight first, and then diagonally
};

/// A step that may be repeated up to `range` times.
struct Move {
  static constexpr int unlimited = std::numeric_limits<int>::max();
  int down = 0;
  int across = 0;
  int range = 1;
  Gait gait = Gait::plain;

  [[nodiscard]] Move reversed() const { return {-down, -across, range, gait}; }
  friend auto operator<=>(const Move&, const Move&) = default;
};

/// The step (a, b) in each of its up to eight orientations.
std::vector<Move> all_ways(int a, int b, int range = 1);

/// The farthest that some moves go.
struct Reach {
  long down = 0;
  long across = 0;
  long both = 0;  ///< the most rows plus columns that one move crosses
  void cover(const Move& move, long steps);
};

class Piece {
 public:
  Piece() : Piece("", {}) {}
  Piece(std::string name, std::vector<Move> moves, std::vector<Piece> terms = {});

  [[nodiscard]] const std::string& name() const { return shared_->name; }
  /// The moves, sorted. Of several with the same step and gait, only the one with the longest range is kept.
  [[nodiscard]] const std::vector<Move>& moves() const { return shared_->moves; }

  /// The pieces that it was written as a sum of, or itself alone.
  [[nodiscard]] std::vector<Piece> terms() const;
  /// One move for each step (a, b) with 0 <= a <= b, from which another geometry derives the piece's moves.
  /// Throws InputError, saying that it has no meaning `there`, unless it moves alike in all eight ways.
  [[nodiscard]] std::vector<Move> kinds_of_move(const char* there) const;

  /// Whether it has no moves. Attacks on such a piece never count.
  [[nodiscard]] bool is_blocker() const { return moves().empty(); }
  /// Whether it has moves, all of plain gait. The functions below are only for such pieces.
  [[nodiscard]] bool is_plain() const { return shared_->is_plain; }

  /// Whether every move is a single step, so that none can be blocked.
  [[nodiscard]] bool is_leaper() const;
  /// Whether every move has a limited range.
  [[nodiscard]] bool is_short_range() const;
  /// How far the moves with a limited range go. The others are ignored.
  [[nodiscard]] Reach reach() const;
  /// Whether it rides along this step or its opposite, that is, repeats it without limit.
  [[nodiscard]] bool rides(int down, int across) const;
  /// One of each pair of opposite steps along which it rides without limit.
  [[nodiscard]] std::vector<Move> line_directions() const;
  /// Whether it has no other moves than unlimited rides, each with its opposite.
  [[nodiscard]] bool only_rides() const;
  [[nodiscard]] bool is_rook() const;
  [[nodiscard]] bool is_bishop() const;

  friend bool operator==(const Piece& a, const Piece& b) {
    return a.shared_ == b.shared_ || a.moves() == b.moves();
  }

 private:
  struct Shared {
    std::string name;
    std::vector<Move> moves;
    bool is_plain;
    std::vector<Piece> terms;
  };

  std::shared_ptr<const Shared> shared_;  // copies share it, since a board may hold millions of one piece
};

}  // namespace truce
