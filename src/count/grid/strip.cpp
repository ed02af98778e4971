// Any number of short-range pieces on a long strip, by a proved linear recurrence.
//
// The sweep (engines/sweep/sweep.cpp) passes from one row to the next by a fixed matrix. If that has S
// states, the counts obey a recurrence of order at most S. Take any sequence that obeys a recurrence of order
// d. Its difference from the counts obeys one of order at most S + d, so if it matches the first S + d
// counts, it matches them all.

#include "count/grid/strip.hpp"

#include <cmath>

#include "count/planner.hpp"
#include "engines/sweep/sweep.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

constexpr double seconds_per_strip_square = 3e-6;
constexpr double seconds_per_strip_row_of_answer = 1e-6;

// The counts for 0 rows and up, and the number of states after each.
struct Rows {
  std::vector<Integer> counts;
  std::vector<std::size_t> states{1};
};

// The board is given extra rows at the end. A state records only attacks on squares that are still to come,
// so without them the last rows would have too few states.
Rows sweep_rows(GridProblem problem, std::size_t rows, Run& run) {
  problem.modulus.reset();
  const long width = problem.board.columns;
  const GridProblem strip = problem.resized(static_cast<long>(rows) + problem.piece().reach().down, width);
  Rows found{{problem.attacks.allows(0) ? 1 : 0}};
  sweep::count_prefixes(spec_by_rows(strip), width, run, [&](const sweep::Prefix& prefix) {
    found.counts.push_back(prefix.counts[0]);
    found.states.push_back(prefix.states);
    return found.counts.size() <= rows;
  });
  return found;
}

// The number of states that can occur between rows. The first row may be empty, so every state that occurs
// after r rows also occurs after r + 1. Once a row adds no state, no later row will.
std::size_t count_states(const GridProblem& problem, Run& run) {
  for (std::size_t rows = 4;; rows *= 2) {
    const std::vector<std::size_t> states = sweep_rows(problem, rows, run).states;
    if (states[rows] == states[rows - 1]) return states[rows];
  }
}

}  // namespace

std::optional<Cost> strip_cost(const GridProblem& problem, const Run& run) {
  const Board& board = problem.board;
  if (problem.size_mode != SizeMode::any || !problem.piece().is_short_range() ||
      !problem.symmetry.is_trivial() || !board.is_bare() || board.wraps_rows() || board.columns < 1 ||
      board.columns > 32 || problem.attacks.most > 1000 || problem.piece().reach().down > 100) {
    return std::nullopt;
  }
  const GridProblem sample =
      problem.resized(4 + 4 * problem.piece().reach().down + problem.attacks.most, board.columns);
  const auto estimate = sample.is_pairwise() ? sweep::estimate(spec_by_rows(sample), run) : std::nullopt;
  if (!estimate) return std::nullopt;
  const double squares = 2 * estimate->states * static_cast<double>(board.columns);
  const double words = 1 + squares / 100;
  return Cost{squares * (seconds_per_strip_square + seconds_per::count_word_added * estimate->states * words),
              16 * estimate->states * words + 400 * squares};
}

StripSeries derive_strip(const GridProblem& problem, Run& run) {
  const std::size_t states = count_states(problem, run);
  // The second run takes spare counts, which test the bound on the order.
  const std::size_t rows = 2 * states + (run.is_second() ? 20 : 0);
  std::optional<RationalSeries> series = shortest_series(sweep_rows(problem, rows, run).counts, run);
  if (!series) throw InternalError("the counts on a strip obey no recurrence of the proved order");
  return {std::move(*series), states};
}

namespace {

template <class Form>
std::optional<Plan> plan_on_strip(const Planning<Form>& planning) {
  if (planning.problem.size_mode != SizeMode::any || !planning.problem.board.is_bare() ||
      !planning.problem.weights.empty())
    return std::nullopt;
  const bool lying = planning.problem.board.columns > planning.problem.board.rows &&
                     planning.problem.board.wrap == Wrap::none;
  const Form problem = lying ? planning.problem.transposed() : planning.problem;
  auto& known = planning.planner.template memo<std::optional<StripSeries>>(
      "strip " + std::to_string(problem.board.columns) + " " + family_key(problem));
  std::optional<Cost> cost = known ? Cost{} : strip_cost(problem, planning.run);
  if (!cost) return std::nullopt;

  const double order = known ? static_cast<double>(known->series.order())
                             : std::cbrt(cost->seconds / seconds_per::recurrence_step);
  const double bits =
      problem.modulus ? 60 * static_cast<double>(bit_length(*problem.modulus)) : problem.board.area().get_d();
  *cost = {cost->seconds / planning.planner.repeats() + big_number_seconds(order * bits),
           cost->bytes + order * bits};
  return Plan{*cost, [problem, &known](Run& run) {
                if (!known) known = derive_strip(problem, run);
                const double seconds = problem.modulus ? 0
                                                       : seconds_per_strip_row_of_answer *
                                                             static_cast<double>(problem.board.rows);
                const double bytes = problem.modulus ? 0 : problem.board.area().get_d();
                const auto term = [problem, series = known->series](Run& own) {
                  return CountsBySize{series.term(problem.board.rows, problem.modulus, own)};
                };
                return plan_arithmetic({seconds, bytes}, term).count(run);
              }};
}

}  // namespace

std::optional<Plan> plan_strip(const GridPlanning& planning) {
  return plan_on_strip(planning);
}

std::optional<Plan> plan_general_strip(const Planning<Problem>& planning) {
  return plan_on_strip(planning);
}

}  // namespace truce
