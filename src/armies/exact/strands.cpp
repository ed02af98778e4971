#include "armies/exact/strands.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/sort_by.hpp"

namespace truce::armies {
namespace {

// With `is_upright`, rows and columns change places throughout.
std::vector<Strand> strands_along(const ArmyBoard& army_board, bool is_upright) {
  const Board& board = army_board.board;
  const AttackGraph& graph = *army_board.graph;
  const auto turned = [&](Square square) { return is_upright ? Square{square.column, square.row} : square; };
  Square step;
  for (const Move& move : army_board.piece.moves()) {
    const Square own = turned({std::abs(move.down), std::abs(move.across)});
    if (std::pair(own.column, -own.row) > std::pair(step.column, -step.row)) step = own;
  }
  // A strand stays within two bands of `step.row` rows, so no two vertices lead to the same one.
  const auto after = [&](int vertex) {
    const Square from = turned(board.square(graph.squares[vertex]));
    const bool goes_up = step.row > 0 && from.row / step.row % 2 == 1;
    const Square to = turned({from.row + (goes_up ? -step.row : step.row), from.column + step.column});
    const int next = board.contains(to) ? graph.vertex_at[board.index(to)] : -1;
    return std::ranges::binary_search(graph.neighbours[vertex], next) ? next : -1;
  };

  std::vector<bool> is_first(graph.size(), true);
  for (int vertex = 0; vertex < graph.size(); ++vertex) {
    if (const int next = after(vertex); next >= 0) is_first[next] = false;
  }
  std::vector<Strand> strands;
  for (const int square : army_board.squares) {
    const int first = graph.vertex_at[square];
    if (!is_first[first] || after(first) < 0) continue;
    Strand& strand = strands.emplace_back();
    for (int vertex = first; vertex >= 0; vertex = after(vertex)) strand.push_back(vertex);
  }
  if (army_board.is_rearranged) return strands;
  sort_by(strands, [&](const Strand& strand) {
    const auto row = [&](int i) { return turned(board.square(graph.squares[strand[i]])).row; };
    return std::abs(row(0) + row(1) + 1 - (is_upright ? board.columns : board.rows));
  });
  return strands;
}

}  // namespace

std::array<std::vector<Strand>, 2> strands_of(const ArmyBoard& army_board) {
  return {strands_along(army_board, false), strands_along(army_board, true)};
}

}  // namespace truce::armies
