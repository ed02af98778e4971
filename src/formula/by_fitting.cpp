// Guesses a linear recurrence from the first counts. The guess is accepted only if it also gives many further
// counts, the spare terms, which were not needed for the fit. Even then it is only a conjecture.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formula/family.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

constexpr int least_spare = 12;
constexpr std::size_t most_terms = 400;

struct Fit {
  RationalSeries series;
  long spare;
};

// It takes 2d terms to fit a linear recurrence of order d. If the counts are expected to be a polynomial of
// known degree for each residue of n modulo some period, the denominator of their generating function can be
// taken to be a power of 1 - x^period. The fit then uses up only as many terms as the numerator has.
std::optional<Fit> best_fit(const std::vector<Integer>& terms, std::optional<int> degree, const Run& run) {
  const long count = std::ssize(terms);
  // Zeros at the start are no evidence, and nor is a sequence of nothing else.
  const long zeros =
      std::ranges::find_if(terms, [](const Integer& term) { return term != 0; }) - terms.begin();
  if (count - zeros <= least_spare) return std::nullopt;
  if (const auto series = shortest_series(terms, run); series && count - 2 * series->order() >= least_spare) {
    return Fit{*series, count - 2 * series->order()};
  }
  for (int period = 1; degree && period * (*degree + 1) < count; ++period) {
    const std::vector<Integer> denominator = cyclic_denominator(period, *degree + 1);
    const RationalSeries series{convolve(terms, denominator, count - 1), denominator};
    if (count - series.order() >= std::max(least_spare, 2 * period))
      return Fit{series.in_lowest_terms(), count - series.order()};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Formula> formula_by_fitting(Family& family, Run& run) {
  if (family.in_m_and_n()) return std::nullopt;
  const std::size_t least_terms = 2 * family.scale + least_spare;
  if (least_terms > most_terms)
    throw Halt{
        fmt::format("no formula was found: no theorem gives one, and the counts may change their pattern "
                    "as late as n = {}, which is too far for a fit",
                    family.scale)};
  const Problem problem = family.typical().problem;
  const bool fixed_size =
      family.is_uniform() && problem.size_mode == SizeMode::exactly && problem.total_size() < 100;
  const auto growing =
      static_cast<int>(std::ssize(family.sides) - std::ranges::count(family.sides, 0, &SideFormula::slope));
  const bool is_strip = growing == 1;
  const std::optional<int> degree =
      fixed_size ? std::optional(static_cast<int>(problem.total_size()) * growing) : std::nullopt;
  // Where a formula is unlikely, the search for one is short. A tenth of any limit is kept for the fit.
  const double seconds = fixed_size || is_strip ? 30 : 2;
  const bool is_timed = std::isfinite(run.time_limit());
  Run gathering(run, Run::Role::most_of_the_time);
  Ticks left = std::min(is_timed ? unlimited_ticks : ticks_in(seconds), Budget::left() / 10 * 9);

  std::vector<Integer> terms;
  for (bool more = true; more;) {
    try {
      for (const std::size_t wanted = terms.size() + std::max<std::size_t>(8, terms.size() / 8);
           terms.size() < wanted;) {
        const ScopedLimits limits(&gathering);
        const Budget budget(left);
        terms.push_back(family.count(std::ssize(terms), std::ssize(terms), gathering));
        left -= budget.used();
      }
      more = terms.size() < most_terms;
    } catch (const Halt&) {
      more = false;
    } catch (const InputError&) {
      if (family.boards == Family::Boards::rectangles || terms.size() <= least_spare) throw;
      more = false;  // the board has grown past the limit on its squares
    }
    run.poll();
    if (terms.size() < least_terms) continue;
    if (const std::optional<Fit> fit = best_fit(terms, degree, run)) {
      Formula formula = formula_of_series(fit->series, family.first(), run);
      formula.spare_terms = static_cast<int>(fit->spare);
      formula.argument = fmt::format(
          "Fitted to the first {} counts, it gives the next {}, up to n = {}; that is evidence, and no "
          "proof.",
          std::ssize(terms) - fit->spare, fit->spare, terms.size() - 1);
      return formula;
    }
  }
  return std::nullopt;
}

}  // namespace truce
