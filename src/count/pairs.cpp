// Two pieces on a bare board, by a sum over moves.
//
// A displacement (r, c) fits a plain m by n board in (m-|r|)(n-|c|) places, so the attacking pairs are
// the sum of that over the distinct displacements at which one piece attacks the other. Along one
// direction that is a sum of a quadratic, which has a closed form, so the size of the board costs
// nothing. On a wrapped board displacements coincide in ways that depend on the sides, and are listed.

#include <algorithm>
#include <map>
#include <numeric>

#include "count/method.hpp"
#include "model/attacks.hpp"

namespace truce {
namespace {

// The multiples of `step` up to `last`, as distances along a direction.
struct Multiples {
  Integer step;
  Integer last;
  friend bool operator<(const Multiples& a, const Multiples& b) {
    return std::tie(a.step, a.last) < std::tie(b.step, b.last);
  }
};

// The sum of (m - down t)(n - across t) over those t.
Integer places(const Board& board, int down, int across, const Multiples& distances) {
  const Integer terms = distances.last / distances.step;
  const Integer a = distances.step * down;
  const Integer b = distances.step * across;
  const Integer sum = terms * (terms + 1) / 2;
  const Integer sum_of_squares = sum * (2 * terms + 1) / 3;
  return terms * board.area() - sum * (a * board.columns + b * board.rows) + sum_of_squares * a * b;
}

Integer plain_attacks(const Board& board, const Piece& piece) {
  // Moves in one direction may overlap. Each direction holds its union of distances as a signed sum of
  // sets of multiples, by inclusion and exclusion.
  std::map<std::pair<int, int>, std::map<Multiples, Integer>> directions;
  for (const Move& move : piece.moves()) {
    const int step = std::gcd(move.down, move.across);
    const int down = move.down / step;
    const int across = move.across / step;
    Integer last = move.range == Move::unlimited ? board.area() : Integer(step) * move.range;
    if (down != 0) last = std::min<Integer>(last, board.rows / std::abs(down));
    if (across != 0) last = std::min<Integer>(last, board.columns / std::abs(across));
    auto& sets = directions[{down, across}];
    for (const auto& [set, sign] : std::map(sets)) {
      const Multiples overlap{lcm(set.step, Integer(step)), std::min(set.last, last)};
      if (overlap.step <= overlap.last) sets[overlap] -= sign;
    }
    ++sets[{step, last}];
  }
  Integer total;
  for (const auto& [direction, sets] : directions) {
    for (const auto& [set, sign] : sets) {
      total += sign * places(board, std::abs(direction.first), std::abs(direction.second), set);
    }
  }
  return total;
}

Integer wrapped_attacks(const Board& board, const Piece& piece, const Run& run) {
  using Displacement = std::pair<std::int64_t, std::int64_t>;
  std::vector<Displacement> displacements;
  Pacer pacer(run);
  for (const Move& move : piece.moves()) {
    Displacement at{0, 0};
    for (int steps = 0; steps < move.range; ++steps) {
      pacer.tick();
      at = {at.first + move.down, wrap_around(at.second + move.across, board.columns)};
      if (board.wraps_rows()) at.first = wrap_around(at.first, board.rows);
      if (at == Displacement{0, 0} || std::abs(at.first) >= board.rows) break;
      displacements.push_back(at);
    }
  }
  std::ranges::stable_sort(displacements);
  displacements.erase(std::unique(displacements.begin(), displacements.end()), displacements.end());
  Wide rows = 0;
  for (const auto& [down, across] : displacements)
    rows += board.rows - (board.wraps_rows() ? 0 : std::abs(down));
  return to_integer(rows) * board.columns;
}

// The displacements from the first piece to the second at which either attacks.
Piece either_way(const Problem& problem) {
  std::vector<Move> moves = apply(Symmetry::half_turn, problem.pieces.back()).moves();
  moves.insert(moves.end(), problem.piece().moves().begin(), problem.piece().moves().end());
  return {"", std::move(moves)};
}

Integer count(const Problem& problem, std::int64_t k, const Run& run) {
  const Board& board = problem.board;
  if (k < 2) return problem.attacks.allows(0) ? binomial(board.area(), k) : 0;
  if (board.area() == 0) return 0;
  const Piece piece = either_way(problem);
  const Integer attacking =
      board.wrap == Wrap::none ? plain_attacks(board, piece) : wrapped_attacks(board, piece, run);
  Integer ordered;
  if (problem.attacks.allows(0)) ordered += board.area() * (board.area() - 1) - attacking;
  if (problem.attacks.allows(1)) ordered += attacking;
  return divide_exactly(ordered, problem.has_one_group() ? 2 : 1);
}

}  // namespace

std::optional<Plan> plan_pairs(Request& request) {
  const Problem& problem = request.problem;
  const bool two_pieces =
      problem.has_one_group() ? problem.total_size() <= 2 : problem.sizes == std::vector<std::int64_t>{1, 1};
  if (!two_pieces || !problem.board.is_bare() || !problem.symmetry.is_trivial()) return std::nullopt;
  const double listed =
      problem.board.wrap == Wrap::none ? 0 : degree_bound(problem.board, either_way(problem));
  if (listed >= Move::unlimited) return std::nullopt;
  return Plan{{5e-6 + 1e-7 * listed, 48 * listed}, [problem](Run& run) {
                return tally_by_size(problem, 2, [&](std::int64_t k) { return count(problem, k, run); });
              }};
}

}  // namespace truce
