// Quasi-polynomial interpolation, which gives a count on a huge board from counts on small ones. Where
// pattern.hpp proves that the count is a polynomial in the side for each residue modulo some period, it is
// enough to count on small boards whose sides have the same residue. The polynomial through those counts is
// evaluated by Newton's forward differences.

#include <fmt/format.h>

#include "count/grid/pattern.hpp"
#include "count/planner.hpp"
#include "truce/error.hpp"

namespace truce {

constexpr double seconds_per_interpolation_term = 1e-6;
constexpr double seconds_per_interpolation_sample = 1e-3;  // for a small board, apart from counting on it

std::optional<Plan> plan_interpolation(const GridPlanning& planning) {
  constexpr long side_past_search = 100;  // from this side on, a proof is worth some seconds
  GridProblem problem = planning.problem;
  const Board& board = problem.board;
  const long side = std::max(board.rows, board.columns);
  if (problem.size_mode != SizeMode::exactly || !board.is_bare() || side <= 2 * problem.total_size())
    return std::nullopt;
  problem.modulus.reset();

  const GrowingSides growth = board.rows == board.columns ? GrowingSides::square
                              : board.rows == side        ? GrowingSides::rows
                                                          : GrowingSides::columns;
  const std::string family = fmt::format(
      "{} {} {}", static_cast<int>(growth),
      growth == GrowingSides::square ? 0 : std::min(board.rows, board.columns), family_key(problem));
  Planner& planner = planning.planner;
  auto& [asked, pattern] = planner.memo<std::pair<bool, std::optional<Pattern>>>("pattern " + family);
  if (!asked) pattern = pattern_of(problem, growth, side >= side_past_search);
  asked = true;
  if (!pattern || side < pattern->least_side) return std::nullopt;

  const int period = pattern->period;
  const int degree = pattern->degree;
  // The second run of `--double-check` samples larger boards, so that it tests the pattern too.
  const long first =
      pattern->least_side + (side - pattern->least_side) % period + (planning.run.is_second() ? period : 0);
  const long steps = (side - first) / period;
  const int last = degree + 1;  // one sample is spare, as a guard on the theorem and on the counting
  if (steps <= last) return std::nullopt;
  const auto sample = [=](int i) {
    const long length = first + long{i} * period;
    return problem.resized(growth == GrowingSides::columns ? board.rows : length,
                           growth == GrowingSides::rows ? board.columns : length);
  };

  auto& differences = planner.memo<CountsBySize>(fmt::format("differences {} {}", first, family));
  Cost cost{seconds_per_interpolation_term * (degree + 1)};
  if (differences.empty()) {
    const Plan largest = planner.plan_part(sample(last), planning.run);
    const double samples = 1 + degree / 4.0;  // the smaller ones are quicker
    const double counts = largest.serves_smaller_boards ? 1 : samples;
    cost += {(largest.cost.seconds * counts + seconds_per_interpolation_sample * samples) /
                 std::max(1.0, planner.repeats() / period),
             largest.cost.bytes};
  }
  return Plan{cost, [=, &planner, &differences](Run& run) {
                if (differences.empty()) {
                  CountsBySize values(last + 1);
                  for (int i = last; i >= 0; --i)
                    values[i] = entry(planner.plan_part(sample(i), run).count(run), 0);
                  for (int order = 1; order <= last; ++order) {
                    for (int i = last; i >= order; --i) values[i] -= values[i - 1];
                  }
                  if (values[last] != 0)
                    throw InternalError("a count contradicts the pattern that was proved for it");
                  differences = std::move(values);
                }
                Integer value;
                for (int i = 0; i <= degree; ++i) value += differences[i] * binomial(steps, i);
                return CountsBySize{value};
              }};
}

}  // namespace truce
