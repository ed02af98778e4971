// Closed forms for two pieces on a board of m rows and n columns, where a piece may be a rider: one that
// repeats its step as far as the board allows.
//
// The attacking pairs at the first t multiples of a step (a, b) number the sum of (m - ia)(n - ib) for i from
// 1 to t, which is a cubic in t. For a ride, t is as many steps as fit: the least of m/a and n/b, rounded
// down. So the count is not a polynomial, and its formula needs a minimum.

#include "count/grid/pairs.hpp"

#include <array>
#include <map>

#include "formula/family.hpp"
#include "formula/typeset.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

Polynomial length_of(const SideFormula& side) {
  return Polynomial::variable(side.variable) * side.slope + side.offset;
}

Notation steps_in(const SideFormula& side, const Integer& step) {
  Notation length = math_of(length_of(side));
  if (step == 1) return length;
  return call_of("floor", {quotient_of(length.kind == Notation::Kind::atom ? length : bracketed(length),
                                       numeral_of(step))});
}

class PairFormula {
 public:
  PairFormula(const Family& family, const Query& query) : family_(family) {
    const GridProblem problem(query.with_symmetry({}));
    const Rational share = fraction(query.labelled || !problem.has_one_group() ? 2 : 1, 2);
    const Polynomial area = length_of(family.rows) * length_of(family.columns);
    if (problem.attacks.allows(0)) plain_ = area * (area - 1) * share;
    const int sign = (problem.attacks.allows(1) ? 1 : 0) - (problem.attacks.allows(0) ? 1 : 0);
    constexpr long endless = 1'000'000'000'000'000'000;
    for (const Displacements& set : attacking_displacements(problem, {endless, endless})) {
      const bool is_ride = set.steps * std::max(set.down, set.across) > endless / 2;
      add(set, share * sign * set.times, is_ride);
    }
  }

  [[nodiscard]] long valid_from() const { return std::max(from_, family_.first()); }

  [[nodiscard]] Notation math() const {
    std::vector<Notation> terms;
    if (!plain_.is_zero()) terms.push_back(math_of(plain_));
    for (const auto& [step, cubic] : rides_) {
      const auto& [down, across] = step;
      Notation steps = down == 0 ? steps_in(family_.columns, across) : steps_in(family_.rows, down);
      if (down != 0 && across != 0) steps = call_of("min", {steps, steps_in(family_.columns, across)});
      for (int power = 1; power <= 3; ++power) {
        if (!cubic[power - 1].is_zero())
          terms.push_back(math_of(cubic[power - 1], raised(steps, numeral_of(power))));
      }
    }
    return sum_of(terms);
  }

  [[nodiscard]] Rational at(long m, long n) const {
    Rational value = plain_.at(m, n);
    for (const auto& [step, cubic] : rides_) {
      const Integer rows = family_.rows.at(m, n);
      const Integer columns = family_.columns.at(m, n);
      const Integer t = std::min<Integer>(step.first != 0 ? rows / step.first : columns,
                                          step.second != 0 ? columns / step.second : rows);
      value += t * (cubic[0].at(m, n) + t * (cubic[1].at(m, n) + t * cubic[2].at(m, n)));
    }
    return value;
  }

 private:
  using Cubic = std::array<Polynomial, 3>;  // the coefficients of t, t^2 and t^3

  void add(const Displacements& set, const Rational& weight, bool is_ride) {
    const Polynomial rows = length_of(family_.rows);
    const Polynomial columns = length_of(family_.columns);
    const Polynomial cross = (columns * Rational(set.down) + rows * Rational(set.across)) * Rational(1, 2);
    const Rational both = fraction(set.down * set.across, 6);
    const Cubic cubic{rows * columns - cross + both, Polynomial(Rational(3 * both)) - cross,
                      Polynomial(Rational(2 * both))};
    if (is_ride && set.down + set.across > 1) {
      for (int i = 0; i < 3; ++i) rides_[{set.down, set.across}][i] += cubic[i] * weight;
      return;
    }
    const Polynomial t = !is_ride ? Polynomial(Rational(set.steps)) : set.down == 1 ? rows : columns;
    plain_ += t * (cubic[0] + t * (cubic[1] + t * cubic[2])) * weight;
    if (is_ride) return;
    from_ = std::max({from_, family_.rows.reaching(Integer(set.steps * set.down).get_si()),
                      family_.columns.reaching(Integer(set.steps * set.across).get_si())});
  }

  const Family& family_;
  Polynomial plain_;
  std::map<std::pair<Integer, Integer>, Cubic> rides_;
  long from_ = 0;
};

}  // namespace

std::optional<Formula> formula_of_pairs(Family& family, Run& run) {
  const Query query = family.typical();
  const Problem& problem = query.problem;
  if (!family.in_m_and_n() || !family.is_uniform() || query.up_to_symmetry ||
      !problem.symmetry.is_trivial() || !problem.board.is_plain() || problem.size_mode != SizeMode::exactly ||
      (problem.sizes != std::vector<long>{2} && problem.sizes != std::vector<long>{1, 1})) {
    return std::nullopt;
  }
  const PairFormula pairs(family, query);
  Formula formula{
      .proved = true, .expression = pairs.math(), .valid_from = pairs.valid_from(), .in_m_and_n = true};
  for (const auto& [m, n] : {std::pair(0, 7), std::pair(11, 3), std::pair(5, 5)}) {
    if (pairs.at(formula.valid_from + m, formula.valid_from + n) !=
        family.count(formula.valid_from + m, formula.valid_from + n, run))
      throw InternalError("a count contradicts the formula for two pieces");
    ++formula.spare_terms;
  }
  formula.argument =
      "A displacement of r rows and c columns fits in (rows - r)*(columns - c) places, and this is the sum "
      "of that over "
      "the displacements at which the pieces attack, taken along each direction as far as the board allows.";
  return formula;
}

}  // namespace truce
