#include "optimise/open_size.hpp"

#include <fmt/format.h>

#include <cmath>

#include "model/attacks.hpp"
#include "optimise/best_placement.hpp"
#include "optimise/optimise.hpp"
#include "optimise/sets/bare.hpp"
#include "rules/encode.hpp"

namespace truce {
namespace {

long most_on_huge_board(const Board& board, const Piece& piece, Run& run) {
  if (board.area() == 0 || board.is_plain()) {
    const Bounds bounds = largest_on_bare_board(board, piece, run).bounds;
    if (bounds.lower == bounds.upper && bounds.lower.fits_slong_p()) return bounds.lower.get_si();
  }
  throw Declined{{"out of reach: the board is too large to find the largest k on; give -k"}, {}};
}

// Unless the search is sure to be worth its time, it first gets a short try.
long size_by_search(const Query& query, Run& run,
                    const std::function<void(const SearchBounds&)>& require_worth = {}) {
  constexpr double times_longer = 5;
  const auto search = [&](double seconds) -> std::pair<std::optional<long>, std::string> {
    BestPlacement objective(query, {query.sense, Measure::pieces, {query.open_group}},
                            {.is_the_answer = false});
    const SearchBounds bounds = [&] {
      const Budget budget(ticks_in(seconds));
      return optimise(objective, run);
    }();
    if (bounds.is_closed()) return {bounds.lower < 0 ? 0 : objective.value_at(bounds.lower), ""};
    run.poll();
    if (require_worth && std::isfinite(seconds)) require_worth(bounds);
    return {std::nullopt, objective.words_for(bounds)};
  };
  if (require_worth) {
    if (const auto size = search(times_longer * quick_search_seconds(query.problem.board)).first)
      return *size;
  }
  const auto [size, bounds] = search(std::numeric_limits<double>::infinity());
  if (size) return *size;
  throw Declined{{fmt::format("out of reach: the {} k is {}, and no method settles it; give -k",
                              query.sense == Sense::most ? "largest" : "least", bounds)},
                 {}};
}

// The most pieces that fit with no attack, whatever their symmetry. A long search for that is of no use if
// the count at the best size so far is out of reach.
long most_at_peace(const Query& query, Planner& planner, Run& run, Purpose purpose) {
  const Board& board = query.problem.board;
  const Piece& piece = query.problem.piece();
  if (piece.is_rook() && board.is_bare()) return std::min(board.rows, board.columns);
  if (!board.is_small()) return most_on_huge_board(board, piece, run);
  if (attacks_among_fixed(board) > 0) return 0;
  const Query plain{{board, {piece}, {board.size()}, SizeMode::up_to}};
  if (purpose == Purpose::to_place || run.forced()) return size_by_search(plain, run);
  return size_by_search(plain, run, [&](const SearchBounds& bounds) {
    require_reach(plan_query(query.with_size(bounds.lower), planner, run), run);
  });
}

}  // namespace

long open_size(const Query& asked, Planner& planner, const Run& parent, Purpose purpose) {
  Run run(parent, Run::Role::whole);
  const ScopedLimits limits(&run);
  Query query = asked;
  query.problem.weights = {};
  const Problem& problem = query.problem;
  const bool zero_means_none =
      purpose == Purpose::to_place || (!problem.modulus && asked.problem.weights.empty());
  if (const std::optional<long> forced = zero_means_none ? forced_size(problem) : std::nullopt)
    return *forced;
  if (query.sense == Sense::least || !problem.has_one_group() || !PairProblem::fits(problem) ||
      query.all_attacking || !(problem.attacks.is_peace() || problem.attacks.is_any()))
    return size_by_search(query, run);
  Query exact{problem, query.labelled && !problem.symmetry.is_trivial()};
  exact.problem.modulus.reset();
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
