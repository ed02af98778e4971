// A closed form for the placements of two pieces, as a sum over their moves.
//
// A displacement (r, c) fits a plain m by n board in (m-|r|)(n-|c|) places, so the attacking pairs are
// the sum of that over the distinct displacements at which one piece attacks the other. Along one
// direction that is a sum of a quadratic, which has a closed form, so the size of the board costs
// nothing. On a wrapped board displacements coincide in ways that depend on the sides, and are listed. Among
// holes and walls the sum is over the squares too.

#include "count/grid/pairs.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "model/attacks.hpp"
#include "plan/method.hpp"

namespace truce {
namespace {

constexpr double seconds_per_pairs_set_up = 5e-6;
constexpr double seconds_per_displacement_listed = 1e-7;

// The multiples of `step` up to `last`, as distances along a direction.
struct Multiples {
  Integer step;
  Integer last;
  friend bool operator<(const Multiples& a, const Multiples& b) {
    return std::tie(a.step, a.last) < std::tie(b.step, b.last);
  }
};

// The sum of (m - down t)(n - across t) over those t.
Integer places(const Board& board, const Displacements& set) {
  const Integer sum = set.steps * (set.steps + 1) / 2;
  const Integer sum_of_squares = sum * (2 * set.steps + 1) / 3;
  return set.steps * board.area() - sum * (set.down * board.columns + set.across * board.rows) +
         sum_of_squares * set.down * set.across;
}

Integer plain_attacks(const GridProblem& problem) {
  Integer total;
  for (const Displacements& set : attacking_displacements(problem, problem.board))
    total += set.times * places(problem.board, set);
  return total;
}

Integer wrapped_attacks(const Board& board, const Piece& piece) {
  using Displacement = std::pair<long, long>;
  std::vector<Displacement> displacements;

  for (const Move& move : piece.moves()) {
    Displacement at{0, 0};
    for (int steps = 0; steps < move.range; ++steps) {
      tick(ticks_in(seconds_per_displacement_listed));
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

Piece conflict_moves(const GridProblem& problem) {
  return either_way(problem.piece(), problem.pieces.back());
}

// Whether no two moves reach the same square, and no ride comes round to where it began.
bool has_separate_moves(const Board& board, const Piece& piece) {
  std::set<std::pair<int, int>> directions;
  for (const Move& move : piece.moves()) {
    const int step = std::gcd(move.down, move.across);
    directions.emplace(move.down / step, move.across / step);
  }
  return board.wrap == Wrap::none && directions.size() == piece.moves().size();
}

// Counts the pairs of a square in `first` and a square in `second` that this move reaches from it by
// repeating. Squares are visited against the move's direction, since a square reaches the next one along and
// all that the next one reaches.
long ridden_pairs(const Board& board, const Move& move, const std::vector<bool>& first,
                  const std::vector<bool>& second) {
  std::vector<int> seen(board.size());
  long pairs = 0;
  const bool rides_on = std::pair(move.down, move.across) > std::pair(0, 0);
  for (int i = 0; i < board.size(); ++i, tick()) {
    const int square = rides_on ? board.size() - 1 - i : i;
    const Square next{board.square(square).row + move.down, board.square(square).column + move.across};
    if (board.contains(next) && board.at(board.index(next)) != Terrain::wall)
      seen[square] = seen[board.index(next)] + (second[board.index(next)] ? 1 : 0);
    pairs += first[square] ? seen[square] : 0;
  }
  return pairs;
}

// Numbers of ordered pairs of squares.
struct PairCounts {
  Integer all;
  Integer attacking;
};

PairCounts pairs_among_marks(const GridProblem& problem) {
  const Board& board = problem.board;
  const Piece piece = conflict_moves(problem);
  const std::vector<bool> first = safe_squares(board, problem.piece());
  const std::vector<bool> second = safe_squares(board, problem.pieces.back());
  long attacking = 0;
  std::vector<Move> followed;
  for (const Move& move : piece.moves()) {
    if (move.range == Move::unlimited && has_separate_moves(board, piece)) {
      attacking += ridden_pairs(board, move, first, second);
    } else {
      followed.push_back(move);
    }
  }
  long shared = 0;
  std::vector<int> met_from(board.size(), -1);
  for (int square = 0; square < board.size(); ++square) {
    if (!first[square]) continue;
    shared += second[square] ? 1 : 0;
    for (const Move& move : followed) {
      follow_move(board, square, move, [&](int neighbour) {
        attacking += second[neighbour] && std::exchange(met_from[neighbour], square) != square ? 1 : 0;
      });
    }
  }
  return {Integer(std::ranges::count(first, true)) * std::ranges::count(second, true) - shared, attacking};
}

Integer count_beside_fixed(const GridProblem& problem, long k) {
  const Board& board = problem.board;
  const int among_fixed = attacks_among_fixed(board);
  if (k == 0) return problem.attacks.allows(among_fixed) ? 1 : 0;
  const std::vector<bool> open = board.open_squares();
  const std::vector<int> conflicts = fixed_conflicts(board, problem.piece());
  long squares = 0;
  for (int square = 0; square < board.size(); ++square)
    squares += open[square] && problem.attacks.allows(among_fixed + conflicts[square]) ? 1 : 0;
  return squares;
}

Integer count(const GridProblem& problem, long k) {
  const Board& board = problem.board;
  if (k < 2 && !board.fixed.empty()) return count_beside_fixed(problem, k);
  if (k < 2) return problem.attacks.allows(0) ? binomial(board.open_area(), k) : 0;
  if (board.area() == 0 || attacks_among_fixed(board) > 0) return 0;
  const auto [all, attacking] =
      !board.is_bare()
          ? pairs_among_marks(problem)
          : PairCounts{board.area() * (board.area() - 1),
                       board.wrap == Wrap::none ? plain_attacks(problem)
                                                : wrapped_attacks(board, conflict_moves(problem))};
  Integer ordered;
  if (problem.attacks.allows(0)) ordered += all - attacking;
  if (problem.attacks.allows(1)) ordered += attacking;
  return divide_exactly(ordered, problem.has_one_group() ? 2 : 1);
}

}  // namespace

// Two moves in one direction may reach the same square. So the distances reached in each direction are kept,
// by inclusion and exclusion, as a signed sum of sets of multiples, in which each distance counts once.
std::vector<Displacements> attacking_displacements(const GridProblem& problem, const Board& board) {
  std::map<std::pair<int, int>, std::map<Multiples, Integer>> directions;
  const Piece piece = conflict_moves(problem);
  for (const Move& move : piece.moves()) {
    const int step = std::gcd(move.down, move.across);
    const int down = move.down / step;
    const int across = move.across / step;
    Integer last = move.range == Move::unlimited ? board.area() : Integer(step) * move.range;
    if (down != 0) last = std::min<Integer>(last, board.rows / std::abs(down));
    if (across != 0) last = std::min<Integer>(last, board.columns / std::abs(across));
    auto& sets = directions[{down, across}];
    for (const auto& [set, sign] : std::map(sets)) {
      tick(64);
      const Multiples overlap{lcm(set.step, Integer(step)), std::min(set.last, last)};
      if (overlap.step <= overlap.last) sets[overlap] -= sign;
    }
    ++sets[{step, last}];
  }
  std::vector<Displacements> all;
  for (const auto& [direction, sets] : directions) {
    for (const auto& [set, sign] : sets)
      all.push_back({set.step * std::abs(direction.first), set.step * std::abs(direction.second),
                     set.last / set.step, sign});
  }
  return all;
}

std::optional<Plan> plan_pairs(const GridPlanning& planning) {
  const GridProblem& problem = planning.problem;
  const bool two_pieces =
      problem.has_one_group() ? problem.total_size() <= 2 : problem.sizes == std::vector<long>{1, 1};
  const Board& board = problem.board;
  const bool suits_fixed = board.fixed.empty() || problem.attacks.is_peace() ||
                           (problem.total_size() < 2 && problem.is_pairwise());
  if (!two_pieces || !suits_fixed || !problem.symmetry.is_trivial()) return std::nullopt;
  const Piece piece = conflict_moves(problem);
  const double listed = board.wrap == Wrap::none ? 0 : degree_bound(board, piece);
  if (listed >= Move::unlimited) return std::nullopt;
  Cost cost{seconds_per_pairs_set_up + seconds_per_displacement_listed * listed, 48 * listed};
  if (!board.is_bare()) {
    const bool is_quick = has_separate_moves(board, piece) || problem.total_size() < 2;
    cost = {seconds_per::square_scanned * board.size() *
                (is_quick ? static_cast<double>(piece.moves().size()) : degree_bound(board, piece)),
            8.0 * board.size()};
  }
  return Plan{cost, [problem](Run&) {
                return counts_by_size(problem, 2, [&](long k) { return count(problem, k); });
              }};
}

}  // namespace truce
