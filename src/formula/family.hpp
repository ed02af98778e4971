// A family is one counting question asked on bare boards of every size, whose sides grow with m and n.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/rational_series.hpp"
#include "count/burnside.hpp"

namespace truce {

/// The length of a side, as slope * variable + offset. The slope is never negative.
struct SideFormula {
  char variable = 'n';
  long slope = 0;
  long offset = 0;

  [[nodiscard]] long at(long m, long n) const { return slope * (variable == 'm' ? m : n) + offset; }
  /// The least value of the variable, from 0, at which the side is this long; 0 if the side is constant.
  [[nodiscard]] long reaching(long length) const;
  bool operator==(const SideFormula&) const = default;
};

class Family {
 public:
  /// How the number of pieces, and of attacks, depends on the board.
  enum class Sizes {
    constant,
    largest,  ///< `-k max`, and a constant number of attacks
    rows,     ///< one piece for each row, and a constant number of attacks
    other,
  };
  /// Gives the query for these values of m and n, or nothing if a number of pieces would be negative. For
  /// `-k max`, the query asks for every number of pieces up to a bound.
  using Member = std::function<std::optional<Query>(long m, long n)>;

  Family(SideFormula rows_side, SideFormula columns_side, Member member, Sizes sizes, Planner& planner);

  const SideFormula rows;
  const SideFormula columns;

  [[nodiscard]] bool in_m_and_n() const {
    return rows.variable != columns.variable && rows.slope > 0 && columns.slope > 0;
  }
  [[nodiscard]] Sizes sizes() const { return sizes_; }
  [[nodiscard]] bool is_uniform() const { return sizes_ == Sizes::constant; }
  /// The least value of the variables at which both sides are at least 0.
  [[nodiscard]] long first() const { return std::max(rows.reaching(0), columns.reaching(0)); }
  [[nodiscard]] Query query(long m, long n) const { return member_(m, n).value(); }
  /// Returns one query that can stand for the whole family. Its board is square only if they all are.
  [[nodiscard]] Query typical() const;

  /// The count, which is remembered; 0 where a side or a number of pieces would be negative.
  const Integer& count(long m, long n, Run& run);
  /// Throws Declined if the count for this m and n is out of reach. Otherwise it tells the planner that about
  /// `counts` similar counts are to come.
  void expect_counts_up_to(long m, long n, double counts, const Run& run);

 private:
  Member member_;
  Sizes sizes_;
  Planner& planner_;
  std::map<std::pair<long, long>, Integer> counts_;
};

/// Proves a formula if it can, and otherwise fits one. Throws Halt if there is none to be found.
/// Sets `method` to how it was found.
Formula derive_formula(Family& family, Run& run, std::string& method);

// The ways to a formula, each in the file of its name. Each gives nothing if it does not apply.
std::optional<Formula> formula_of_rooks(Family& family, Run& run);
std::optional<Formula> formula_by_pattern(Family& family, Run& run);
std::optional<Formula> formula_of_pairs(Family& family, Run& run);
std::optional<Formula> formula_by_transfer(Family& family, Run& run);
std::optional<Formula> formula_by_fitting(Family& family, Run& run);

/// Turns the generating function of a sequence that is defined from n = `first` into a formula. That has the
/// generating function and the recurrence. It also has a closed form if the terms are a polynomial for each
/// residue of n, or a sum of polynomials times powers r^n.
Formula formula_of_series(const RationalSeries& series, long first, Run& run);

/// Returns the coefficients of (1 - x^period)^times.
std::vector<Integer> cyclic_denominator(int period, int times);

}  // namespace truce
