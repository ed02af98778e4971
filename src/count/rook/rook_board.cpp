// Rook polynomials on any board, for pieces that ride two families of lines, as rooks and bishops do.
//
// Take the lines of one family as the rows of a matrix and those of the other as its columns, with an entry
// for each square. A non-attacking placement is then a placement of rooks on the entries. See matrix.hpp.

#include "count/rook/matrix.hpp"
#include "model/attacks.hpp"
#include "model/lines.hpp"

namespace truce {
namespace {

rook::Matrix matrix_of(const Board& board, const Piece& piece) {
  const std::vector<LineFamily> families = line_families(board, piece, safe_squares(board, piece));
  rook::Matrix matrix{families[1].lines, std::vector<std::vector<int>>(families[0].lines)};
  for (int square = 0; square < board.size(); ++square) {
    const int row = families[0].line_at[square];
    if (row >= 0) matrix.rows[row].push_back(families[1].line_at[square]);
  }
  for (auto& row : matrix.rows) std::ranges::sort(row);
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

}  // namespace

std::optional<Plan> plan_rook_board(const GridPlanning& planning) {
  const GridProblem& problem = planning.problem;
  const Board& board = problem.board;
  const Piece& piece = problem.piece();
  if (!problem.has_one_group() || !problem.attacks.is_peace() || !problem.symmetry.is_trivial() ||
      !piece.only_rides() || piece.line_directions().size() != 2) {
    return std::nullopt;
  }
  const bool plain_bishops = piece.is_bishop() && board.is_plain() && board.rows == board.columns &&
                             board.rows <= Board::most_squares;
  if (!plain_bishops && !(board.is_small() && seconds_per::link_built * board.size() < planning.to_beat))
    return std::nullopt;
  if (attacks_among_fixed(board) > 0) return Plan{{}, [](Run&) { return CountsBySize{}; }};

  const long size = problem.total_size();
  const rook::Wanted wanted{problem.size_mode == SizeMode::exactly ? size : 0, size, problem.modulus};
  Plan plan = plain_bishops ? plan_bishops(board.rows, wanted)
                            : rook::plan_matrix(matrix_of(board, piece), wanted, planning.run);
  plan.count = [problem, numbers = std::move(plan.count)](Run& run) { return select(problem, numbers(run)); };
  return plan;
}

}  // namespace truce
