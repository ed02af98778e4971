#include "armies/army_board.hpp"
#include "base/random.hpp"
#include "model/identity.hpp"

#include <algorithm>
#include <limits>

namespace truce::armies {

ArmyBoard::ArmyBoard(Board on, Piece of) : board(std::move(on)), piece(std::move(of)) {
  constexpr double most_edges = 2e7;
  const std::vector<bool> open = board.open_squares();
  for (int square = 0; square < board.size(); ++square) {
    if (open[square]) squares.push_back(square);
  }
  families = line_families(board, piece, open);
  leaps = moves_off_lines(board, piece);
  if (!std::holds_alternative<GraphBoard>(board.geometry)) leaps = either_way(leaps, leaps);
  if (size() * degree_bound(board, piece) <= (has_only_lines() ? most_edges / 20 : most_edges))
    graph.emplace(board, piece);
}

ArmyBoard ArmyBoard::rearranged() const {
  ArmyBoard other = *this;
  other.is_rearranged = true;
  Random(0).shuffle(other.squares);
  return other;
}

Fingerprint ArmyBoard::job(std::string_view method, const Sizes& sizes) const {
  return Fingerprint(method, identity_of(board), identity_of(piece), is_rearranged, sizes);
}

bool Goal::is_equal() const {
  return std::ranges::count(sizes, open) == armies();
}

Sizes Goal::at(int size) const {
  Sizes result = sizes;
  std::ranges::replace(result, open, size);
  return result;
}

int Goal::value_of(const ArmySquares& camps) const {
  int value = std::numeric_limits<int>::max();
  for (int army = 0; army < armies(); ++army) {
    const auto size = static_cast<int>(camps[army].size());
    if (size < sizes[army]) return -1;
    if (sizes[army] == open) value = std::min(value, size);
  }
  return value;
}

ArmySquares camps_of(const std::vector<int>& colours, int armies) {
  ArmySquares camps(armies);
  for (int square = 0; square < std::ssize(colours); ++square) {
    if (colours[square] >= 0) camps[colours[square]].push_back(square);
  }
  return camps;
}

ArmySquares merged(const ArmySquares& camps, int armies) {
  ArmySquares result(armies);
  for (std::size_t i = 0; i < camps.size(); ++i) {
    std::vector<int>& camp = result[i % armies];
    camp.insert(camp.end(), camps[i].begin(), camps[i].end());
  }
  return result;
}

}  // namespace truce::armies
