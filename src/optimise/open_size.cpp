#include "optimise/open_size.hpp"

#include <fmt/format.h>

#include "model/attacks.hpp"
#include "optimise/best_placement.hpp"
#include "optimise/optimise.hpp"
#include "optimise/sets/bare.hpp"
#include "optimise/sets/peaceful_set.hpp"

namespace truce {
namespace {

long last_size_with_a_count(const Query& query, Planner& planner, Run& run) {
  const Tally counts = count_query(query, planner, run).tally;
  long size = std::max<long>(0, std::ssize(counts) - 1);
  while (size > 0 && counts[size] == 0) --size;
  return size;
}

long most_on_huge_board(const Board& board, const Piece& piece, Run& run) {
  if (board.area() == 0 || board.is_plain()) {
    const Bounds bounds = largest_on_bare_board(board, piece, run).bounds;
    if (bounds.lower == bounds.upper && bounds.lower.fits_slong_p()) return bounds.lower.get_si();
  }
  throw Declined{{"out of reach: the board is too large to find the largest k on; give -k"}, {}};
}

// The most pieces that fit with no attack, found by the methods of the `max` command. If counting the
// placements of every size is within reach, those methods get only as long as that count would take, and
// then the count decides.
long most_at_peace(const Query& query, Planner& planner, Run& run, Purpose purpose) {
  constexpr double first_try_seconds = 0.2;
  constexpr double second_try_seconds = 1;
  const Problem& problem = query.problem;
  const Board& board = problem.board;
  if (problem.piece().is_rook() && board.is_bare()) return std::min(board.rows, board.columns);
  if (!board.is_small()) return most_on_huge_board(board, problem.piece(), run);
  if (attacks_among_fixed(board) > 0) return 0;
  Bracket set;
  const auto settles_within = [&](double seconds) {
    set = largest_peaceful_set(board, problem.piece(), Run(run, seconds));
    if (set.is_closed()) return true;
    run.poll();
    return false;
  };
  if (settles_within(first_try_seconds + seconds_per::square_of_a_first_set * board.size()))
    return set.upper.size;

  if (purpose == Purpose::to_count && !run.forced()) {
    // The true size may be far quicker to count than the best so far, and a busy machine may have cut the
    // first try short. So if the upper bound is within reach, there is a longer try before the count is
    // declined.
    const auto plan_for = [&](long size) { return plan_query(query.with_size(size), planner, run); };
    const auto is_feasible = [&](const std::optional<Plan>& plan) {
      return plan && is_within_reach(plan->cost, run);
    };
    if (!is_feasible(plan_for(set.lower))) {
      if (is_feasible(plan_for(set.upper.size)) && settles_within(second_try_seconds)) return set.upper.size;
      require_reach(plan_for(set.lower), run);
    }
  }
  Planner any;
  const Query each{{board, problem.pieces, {set.upper.size}, Want::up_to}};
  const std::optional<Plan> counting = plan_query(each, any, run);
  const bool can_count = counting && is_within_reach(counting->cost, run);
  if (settles_within(can_count ? counting->cost.seconds / run.cores() : run.time_left()))
    return set.upper.size;
  if (can_count) return last_size_with_a_count(each, any, run);
  throw Declined{
      {fmt::format("out of reach: the largest k is from {} to {}, and no method settles it; give -k",
                   set.lower, set.upper.size)},
      {}};
}

long open_size_by_conditions(const Query& query, Run& run) {
  const Watch watch(&run);
  BestPlacement objective(query.with_symmetry(query.problem.symmetry),
                          {query.sense, Measure::pieces, {query.open_group}}, {.is_the_answer = false});
  const Bracket bracket = optimise(objective, run);
  if (bracket.is_closed()) return bracket.lower < 0 ? 0 : objective.value_at(bracket.lower);
  run.poll();
  throw Declined{
      {fmt::format("out of reach: the {} k is {}, and no method settles it; give -k",
                   query.sense == Sense::most ? "largest" : "least", objective.words_for(bracket))},
      {}};
}

}  // namespace

long open_size(const Query& asked, Planner& planner, const Run& parent, Purpose purpose) {
  Run run(parent, Run::Role::whole);
  Query query = asked;
  query.problem.weights.clear();
  if (query.sense == Sense::least || !query.problem.has_one_group() || !PairProblem::fits(query.problem))
    return open_size_by_conditions(query, run);
  const Problem& problem = query.problem;
  Query exact{problem, query.labelled && !problem.symmetry.is_trivial(), false, query.all_attacking};
  exact.problem.modulus.reset();
  if (query.all_attacking || !(problem.attacks.is_peace() || problem.attacks.is_any())) {
    exact.problem.want = Want::up_to;
    return last_size_with_a_count(exact, planner, run);
  }
  if (problem.attacks.is_any() && problem.total_size() < problem.board.open_area())
    throw Declined{{"out of reach: the board is too large to fill; give -k"}, {}};
  long size = problem.attacks.is_any() ? problem.total_size() : most_at_peace(query, planner, run, purpose);
  if (problem.symmetry.is_trivial()) return size;
  if (problem.piece().is_rook() && problem.attacks.is_peace() && problem.board.is_plane() &&
      !problem.board.has_walls() &&
      (problem.symmetry.has(plane::mirror()) || problem.symmetry.has(plane::flip()))) {
    size = std::min<long>(size, 1);  // a rook attacks its image, so only one on the axis fits
  }
  const Board& board = problem.board;
  if (problem.piece().is_rook() && problem.attacks.is_peace() && board.is_bare() &&
      board.rows == board.columns && !query.labelled &&
      Group({plane::diagonal(), plane::antidiagonal()}).includes(problem.symmetry)) {
    return size;  // the rooks of the diagonal have all these symmetries
  }
  if (exact.labelled && board.is_small()) {
    size = std::min<Integer>(size, exact.with_symmetry(problem.symmetry).board.open_area()).get_si();
  }
  while (size > 0 && entry(count_query(exact.with_size(size), planner, run).tally, 0) == 0) --size;
  return size;
}

}  // namespace truce
