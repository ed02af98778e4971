#include "count/largest.hpp"

#include <fmt/core.h>

#include "max/largest.hpp"
#include "model/attacks.hpp"

namespace truce {
namespace {

std::int64_t most_at_peace(const Problem& problem, Run& run) {
  const Board& board = problem.board;
  if (problem.piece().is_rook() && board.is_bare()) return std::min(board.rows, board.columns);
  if (!board.is_small())
    throw Declined{{"out of reach: the board is too large to find the largest k on; give -k"}, {}};
  if (attacks_among_fixed(board) > 0) return 0;
  // Counting the largest placements is harder than finding their size, so on a large board a long search for
  // the size is a sign that the question is out of reach.
  const bool hasty = !run.forced() && board.size() > 500;
  Run search(run, hasty ? 0.5 : run.time_left());
  const PeacefulSet set = largest_peaceful_set(board, problem.piece(), "", 0, search);
  if (std::ssize(set.squares) == set.upper) return set.upper;
  run.poll();
  throw Declined{
      {fmt::format("out of reach: the largest k is from {} to {}, and hard to settle; give -k, or --force",
                   set.squares.size(), set.upper)},
      {}};
}

}  // namespace

std::int64_t largest_size(const Query& query, Planner& planner, const Run& parent) {
  Run run(parent, Run::Role::whole);
  const Problem& problem = query.problem;
  Query exact{problem, query.labelled && !problem.symmetry.is_trivial(), false, query.all_attacking};
  exact.problem.modulus.reset();
  if (query.all_attacking || !(problem.attacks.is_peace() || problem.attacks.is_any())) {
    exact.problem.want = Want::up_to;
    const Tally counts = count_query(exact, planner, run).tally;
    std::int64_t size = std::max<std::int64_t>(0, std::ssize(counts) - 1);
    while (size > 0 && counts[size] == 0) --size;
    return size;
  }
  std::int64_t size = problem.attacks.is_any() ? problem.total_size() : most_at_peace(problem, run);
  if (problem.symmetry.is_trivial()) return size;
  if (problem.piece().is_rook() && problem.attacks.is_peace() && !problem.board.has_walls() &&
      (problem.symmetry.has(Symmetry::mirror) || problem.symmetry.has(Symmetry::flip))) {
    size = std::min<std::int64_t>(size, 1);  // a rook attacks its image, and those on the axis each other
  }
  const Board& board = problem.board;
  if (problem.piece().is_rook() && problem.attacks.is_peace() && board.is_bare() &&
      board.rows == board.columns && !query.labelled &&
      SymmetryGroup({Symmetry::diagonal, Symmetry::antidiagonal}).includes(problem.symmetry)) {
    return size;  // the rooks of the diagonal have all these symmetries
  }
  while (size > 0 && entry(count_query(exact.with_size(size), planner, run).tally, 0) == 0) --size;
  return size;
}

}  // namespace truce
