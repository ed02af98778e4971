// Rook polynomials on any board, for pieces that ride two families of lines, as rooks and bishops do.
//
// Take the lines of one family as the rows of a matrix and those of the other as its columns, with an entry
// for each square. A non-attacking placement is then a placement of rooks on the entries. See matrix.hpp.

#include <algorithm>
#include <utility>

#include "count/rook/matrix.hpp"
#include "model/attacks.hpp"
#include "model/lines.hpp"

namespace truce {
namespace {

// With weights, the squares where two lines cross make one entry.
rook::Matrix matrix_of(const Board& board, const Piece& piece, const Weights& weights) {
  const std::vector<LineFamily> families = line_families(board, piece, safe_squares(board, piece));
  std::vector<std::vector<std::pair<int, int>>> crossings(families[0].lines);
  for (int square = 0; square < board.size(); ++square) {
    const int row = families[0].line_at[square];
    if (row >= 0) crossings[row].emplace_back(families[1].line_at[square], square);
  }
  rook::Matrix matrix{families[1].lines, {}};
  for (std::vector<std::pair<int, int>>& crossed : crossings) {
    std::ranges::sort(crossed);
    tick(10 * crossed.size());
    std::vector<int>& row = matrix.rows.emplace_back();
    if (!weights.empty()) matrix.weights.emplace_back();
    Integer sum;
    for (auto entry = crossed.begin(); entry != crossed.end(); ++entry) {
      if (!weights.empty()) {
        sum += weights[entry->second];
        if (sum == 0 || (entry + 1 != crossed.end() && entry[1].first == entry->first)) continue;
        matrix.weights.back().push_back(std::exchange(sum, 0));
      }
      row.push_back(entry->first);
    }
  }
  return matrix;
}

// On a plain square board, the diagonals of each colour nest: their lengths are 1, 1, 3, 3, ... for n of
// them, and 2, 2, 4, 4, ... for the other n - 1.
Plan plan_bishops(long n, const rook::Wanted& wanted) {
  std::vector<long> odd;
  std::vector<long> even;
  for (long i = 1; i <= n; ++i) {
    odd.push_back(i - 1 + i % 2);
    even.push_back(i - i % 2);
  }
  return rook::plan_product({rook::plan_ferrers(odd, wanted), rook::plan_ferrers(even, wanted)}, wanted);
}

std::optional<Plan> plan_with(const GridProblem& problem, const Weights& weights, double to_beat,
                              const Run& run) {
  const Board& board = problem.board;
  const Piece& piece = problem.piece();
  if (!problem.has_one_group() || !problem.attacks.is_peace() || !problem.symmetry.is_trivial() ||
      !piece.only_rides() || piece.line_directions().size() != 2) {
    return std::nullopt;
  }
  const bool plain_bishops = weights.empty() && piece.is_bishop() && board.is_plain() &&
                             board.rows == board.columns && board.rows <= Board::most_squares;
  if (!plain_bishops && !(board.is_small() && seconds_per::link_built * board.size() < to_beat))
    return std::nullopt;
  if (attacks_among_fixed(board) > 0) return Plan{{}, [](Run&) { return CountsBySize{}; }};

  const long size = problem.total_size();
  const rook::Wanted wanted{problem.size_mode == SizeMode::exactly ? size : 0, size, problem.modulus};
  Plan plan = plain_bishops ? plan_bishops(board.rows, wanted)
                            : rook::plan_matrix(matrix_of(board, piece, weights), wanted, run);
  Integer of_fixed = 1;
  for (const FixedPiece& placed : board.fixed)
    of_fixed *= weights.empty() ? 1 : weights[board.index(placed.square)];
  plan.count = [problem, of_fixed, numbers = std::move(plan.count)](Run& active) {
    CountsBySize counts = select(problem, numbers(active));
    for (Integer& count : counts) count *= of_fixed;
    return counts;
  };
  return plan;
}

}  // namespace

std::optional<Plan> plan_rook_board(const GridPlanning& planning) {
  return plan_with(planning.problem, {}, planning.to_beat, planning.run);
}

std::optional<Plan> plan_general_rook_board(const Planning<Problem>& planning) {
  const auto& [board, pieces, sizes, size_mode, attacks, xray, symmetry, modulus, rules, weights,
               is_pointwise] = planning.problem;
  if (weights.empty()) return std::nullopt;
  Problem plain{board, pieces, sizes, size_mode, attacks, xray, symmetry, modulus, rules, {}, is_pointwise};
  if (!GridProblem::fits(plain)) return std::nullopt;
  return plan_with(GridProblem(std::move(plain)), weights, planning.to_beat, planning.run);
}

}  // namespace truce
