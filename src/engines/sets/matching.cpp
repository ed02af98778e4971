// Maximum independent sets in polynomial time, by bipartite matching.
//
// If a piece rides in just two directions, each square is the crossing of a line of each, and a non-attacking
// set uses no line twice. So it is a matching between the lines of the two directions. If instead the attack
// graph is bipartite, Koenig's theorem turns a maximum matching in it into a largest set with no attack.

#include <algorithm>

#include "engines/sets/methods.hpp"
#include "model/lines.hpp"

namespace truce {
namespace {

std::vector<int> match_lines(const Board& board, const Piece& piece) {
  const std::vector<LineFamily> families = line_families(board, piece, safe_squares(board, piece));
  const auto lines_at = [&](int square) {
    return std::pair(families[0].line_at[square], families[0].lines + families[1].line_at[square]);
  };
  Graph lines(families[0].lines + families[1].lines);
  for (int square = 0; square < board.size(); ++square) {
    if (const auto [a, b] = lines_at(square); a >= 0) lines[a].push_back(b);
  }
  std::vector<bool> left(lines.size());
  std::fill_n(left.begin(), families[0].lines, true);
  std::vector<int> partner = largest_matching(lines, left);
  std::vector<int> squares;
  for (int square = 0; square < board.size(); ++square) {
    const auto [a, b] = lines_at(square);
    if (a < 0 || partner[a] != b) continue;
    squares.push_back(square);
    partner[a] = -1;  // two lines may cross twice
  }
  return squares;
}

std::vector<int> koenig(const AttackGraph& graph, const std::vector<bool>& left) {
  const std::vector<bool> is_taken = largest_independent_set(graph.neighbours, left);
  std::vector<int> squares;
  for (int v = 0; v < graph.size(); ++v) {
    if (is_taken[v]) squares.push_back(graph.squares[v]);
  }
  return squares;
}

}  // namespace

std::optional<std::vector<int>> largest_by_matching(const Board& board, const Piece& piece) {
  if (board.is_lattice() && piece.only_rides() && piece.line_directions().size() == 2)
    return match_lines(board, piece);
  // The graph of a rider on a large board nearly always has a triangle, so it is not worth building.
  const bool has_triangles = !piece.is_short_range() && board.size() > 10'000;
  if (has_triangles || !AttackGraph::fits(board, piece)) return std::nullopt;
  const AttackGraph graph(board, piece);
  const auto left = bipartition(graph.neighbours);
  return left ? std::optional(koenig(graph, *left)) : std::nullopt;
}

}  // namespace truce
