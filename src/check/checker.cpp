#include "check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory_resource>
#include <set>

#include "base/ticks.hpp"

namespace truce {
namespace {

// Whether another piece stands on the path of a lame leap.
template <class Shape>
bool is_hobbled(const Shape& shape, const Board& board, const std::vector<int>& occupants, Square from,
                const Move& leap) {
  for (int down = leap.down, across = leap.across; std::max(std::abs(down), std::abs(across)) > 1;) {
    const Move pace{std::abs(down) >= std::abs(across) ? down / std::abs(down) : 0,
                    std::abs(across) >= std::abs(down) ? across / std::abs(across) : 0};
    down -= pace.down;
    across -= pace.across;
    Move so_far{leap.down - down, leap.across - across};
    Square square = from;
    if (shape.checked_step(board.layout(), square, so_far) && square != from &&
        occupants[board.index(square)] >= 0)
      return true;
  }
  return false;
}

template <class Shape, class Visit>
[[gnu::flatten]] void follow_attacks(const Shape& shape, const Position& position,
                                     const std::vector<int>& occupants, const Position::Member& attacker,
                                     bool xray, const Visit& visit) {
  const Board& board = *position.board;
  for (Move move : board.moves_from(board.index(attacker.square), *attacker.piece)) {
    if (move.gait == Gait::lame && is_hobbled(shape, board, occupants, attacker.square, move)) continue;
    bool needs_screen = move.gait == Gait::hop;
    Square square = attacker.square;
    for (int left = move.range; left > 0 && shape.checked_step(board.layout(), square, move);) {
      const int index = board.index(square);
      if (square == attacker.square || board.at(index) == Terrain::wall) break;
      tick(8);
      const bool is_occupied = occupants[index] >= 0;
      if (needs_screen) {
        needs_screen = !is_occupied;
        continue;
      }
      visit(index);
      left = is_occupied && !xray ? 0 : left - 1;
    }
  }
}

std::size_t pieces_in(const Placement& placement) {
  std::size_t pieces = 0;
  for (const auto& group : placement) pieces += group.size();
  return pieces;
}

}  // namespace

std::size_t bytes_to_check(const Board& board, const Placement& placement) {
  return sizeof(Position::Member) * (pieces_in(placement) + board.fixed.size()) + sizeof(int) * board.size();
}

Position position_of(const Board& board, const std::vector<Piece>& pieces, const Placement& placement) {
  Position position{&board, {}};
  position.members.reserve(pieces_in(placement) + board.fixed.size());
  for (int group = 0; group < std::ssize(placement); ++group) {
    const Piece& piece = pieces[pieces.size() == 1 ? 0 : group];
    for (const Square square : placement[group]) position.members.push_back({square, &piece, group});
  }
  return position;
}

std::vector<std::string> misplaced(const Position& position) {
  const Board& board = *position.board;
  std::vector<std::string> faults;
  std::vector<bool> taken(board.size());
  for (const Position::Member& member : position.members) {
    const Square square = member.square;
    if (!board.contains(square)) {
      faults.push_back(fmt::format("[{}, {}] is off the board", square.row, square.column));
    } else if (board.at(board.index(square)) != Terrain::free) {
      faults.push_back(board.name_of(square) + (board.at(board.index(square)) == Terrain::outside
                                                    ? " is off the board"
                                                    : " is a hole or a wall"));
    } else if (taken[board.index(square)]) {
      faults.push_back(board.name_of(square) + " holds two pieces");
    } else {
      taken[board.index(square)] = true;
    }
  }
  return faults;
}

std::vector<int> occupants_of(const Position& position) {
  std::vector<int> occupants(position.board->size(), -1);
  for (int i = 0; i < std::ssize(position.members); ++i)
    occupants[position.board->index(position.members[i].square)] = i;
  return occupants;
}

void for_each_attacked(const Position& position, const std::vector<int>& occupants,
                       const Position::Member& attacker, bool xray, const std::function<void(int)>& visit) {
  std::visit([&](const auto& shape) { follow_attacks(shape, position, occupants, attacker, xray, visit); },
             position.board->geometry);
}

std::vector<Attack> attacks_in(const Position& position, Counting counting) {
  const std::vector<int> occupants = occupants_of(position);
  std::vector<Attack> attacks;
  attacks.reserve(std::min<std::size_t>(position.members.size(), 16));
  // Brute force checks millions of small positions, so their pairs are kept on the stack.
  std::array<std::byte, 1024> room;
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
  std::pmr::set<std::pair<Square, Square>> known(&memory);
  for (const Position::Member& attacker : position.members) {
    const auto note = [&](int square) {
      if (occupants[square] < 0) return;
      const Position::Member& victim = position.members[occupants[square]];
      const bool counts =
          !victim.piece->is_blocker() && (!counting.between_armies || victim.army != attacker.army);
      if (counts && known.insert(std::minmax(attacker.square, victim.square)).second)
        attacks.push_back({attacker.square, victim.square});
    };
    std::visit(
        [&](const auto& shape) { follow_attacks(shape, position, occupants, attacker, counting.xray, note); },
        position.board->geometry);
  }
  return attacks;
}

}  // namespace truce
