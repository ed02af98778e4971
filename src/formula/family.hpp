// Families of counting questions, and the methods that find their formulas. A family is one question asked on
// boards of every size, whose sides grow with m and n.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/rational_series.hpp"
#include "count/burnside.hpp"
#include "formula/quasi.hpp"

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

  /// What the boards are.
  enum class Boards {
    rectangles,  ///< bare ones, whose edges may be joined without a twist
    shapes,      ///< of any other geometry or shape, with no holes
    holed,       ///< with `--holes-where`
  };

  /// There is a side for each dimension. A shape with only one size has that size for every side.
  Family(std::vector<SideFormula> all_sides, Boards kind, Member member, Sizes sizes, Planner& planner);

  const std::vector<SideFormula> sides;
  const SideFormula rows = sides.front();
  const SideFormula columns = sides.back();
  const Boards boards;
  /// Up to about this n, a part of the question may have had no effect yet, so a fit must go well beyond it.
  long scale = 0;

  [[nodiscard]] bool in_m_and_n() const {
    return rows.variable != columns.variable && rows.slope > 0 && columns.slope > 0;
  }
  [[nodiscard]] Sizes sizes() const { return sizes_; }
  [[nodiscard]] bool is_uniform() const { return sizes_ == Sizes::constant; }
  /// Whether it counts a fixed number of plain pieces, with no rule but that on pairs, and with no symmetry.
  [[nodiscard]] bool is_plain_count() const;
  /// The least value of the variables at which all the sides are at least 0.
  [[nodiscard]] long first() const;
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

// The methods, each in the file of its name. Each returns nothing if it does not apply.
std::optional<Formula> formula_of_rooks(Family& family, Run& run);
std::optional<Formula> formula_by_pattern(Family& family, Run& run);
std::optional<Formula> formula_by_clusters(Family& family, Run& run);  ///< in by_pattern.cpp
std::optional<Formula> formula_by_flats(Family& family, Run& run);
std::optional<Formula> formula_of_pairs(Family& family, Run& run);
std::optional<Formula> formula_by_transfer(Family& family, Run& run);
std::optional<Formula> formula_by_fitting(Family& family, Run& run);

/// A proved formula is tested on this many counts beyond those that determine it.
constexpr int spare_terms = 2;

/// The formula of counts that are proved to be a quasi-polynomial along the axis.
Formula formula_along(const Axis& axis, const Family& family, const std::function<Integer(long)>& count,
                      Run& run);

/// Turns the generating function of a sequence that is defined from n = `first` into a formula. The formula
/// has the generating function and the recurrence. It also has a closed form if the terms are a polynomial
/// for each residue of n, or a sum of polynomials times powers r^n.
Formula formula_of_series(const RationalSeries& series, long first, Run& run);

/// Returns the coefficients of (1 - x^period)^times.
std::vector<Integer> cyclic_denominator(int period, int times);

}  // namespace truce
