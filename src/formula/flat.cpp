#include "formula/flat.hpp"

#include <algorithm>
#include <numeric>

#include "base/flint.hpp"
#include "base/ticks.hpp"
#include "truce/error.hpp"

#include <flint/fmpz_mat.h>

namespace truce {
namespace {

using FlintMatrix = flint::Owned<fmpz_mat_struct, fmpz_mat_clear>;

// Numbers of this size can be multiplied by a coordinate and added up within a long.
long small_number(const fmpz* number) {
  if (fmpz_bits(number) > 24) throw InternalError("a flat's equations have grown too large");
  return fmpz_get_si(number);
}

long floor_of(long numerator, long denominator) {
  return (numerator - wrap_around(numerator, denominator)) / denominator;
}

}  // namespace

// The columns are reduced from the last, so a coordinate that is not free depends on earlier ones alone.
Flat::Flat(const std::vector<Coordinates>& equations, int points, const Polytope& polytope)
    : stride_(polytope.stride) {
  const int unknowns = points * polytope.dimensions;
  FlintMatrix matrix(fmpz_mat_init, std::ssize(equations), unknowns);
  const auto at = [&](long row, int unknown) { return fmpz_mat_entry(matrix, row, unknowns - 1 - unknown); };
  for (long row = 0; row < std::ssize(equations); ++row) {
    for (int unknown = 0; unknown < unknowns; ++unknown)
      fmpz_set_si(at(row, unknown), equations[row][unknown]);
  }
  flint::Number pivot(1);
  long row = equations.empty() ? 0 : fmpz_mat_rref(matrix, pivot, matrix);
  dimension_ = unknowns - static_cast<int>(row);
  flint::Number content(1);
  if (row > 0) fmpz_mat_content(content, matrix);
  if (fmpz_sgn(pivot) < 0) fmpz_neg(content, content);
  fmpz_mat_scalar_divexact_fmpz(matrix, matrix, content);
  fmpz_divexact(pivot, pivot, content);
  denominator_ = small_number(pivot);

  std::vector<int> free;
  for (int unknown = 0; unknown < unknowns; ++unknown) {
    Coordinates factors(dimension_);
    const auto is_last_of_row = [&] {
      for (int later = unknown + 1; later < unknowns; ++later) {
        if (fmpz_is_zero(at(row - 1, later)) == 0) return false;
      }
      return true;
    };
    if (row > 0 && is_last_of_row()) {
      --row;
      for (std::size_t i = 0; i < free.size(); ++i) factors[i] = -small_number(at(row, free[i]));
    } else {
      factors[free.size()] = denominator_;
      free.push_back(unknown);
    }
    coordinates_.push_back({std::move(factors), 0});
  }
  for (int point = 0; point < points; ++point) {
    for (const Polytope::Facet& facet : polytope.facets) {
      Form& form = facets_.emplace_back(Form{Coordinates(dimension_), facet.bound});
      for (int axis = 0; axis < polytope.dimensions; ++axis) {
        for (int i = 0; i < dimension_; ++i)
          form.factors[i] += facet.normal[axis] * coordinates_[point * polytope.dimensions + axis].factors[i];
      }
    }
  }
  std::ranges::sort(facets_);
  facets_.erase(std::unique(facets_.begin(), facets_.end()), facets_.end());
}

// A vertex is a point within all the facets that lies on as many independent ones as there are dimensions.
Integer Flat::period() const {
  Integer period = 1;
  FlintMatrix left(fmpz_mat_init, dimension_, dimension_);
  FlintMatrix right(fmpz_mat_init, dimension_, 1);
  FlintMatrix vertex(fmpz_mat_init, dimension_, 1);
  flint::Number divisor;
  std::vector<bool> is_met(facets_.size());
  std::fill_n(is_met.begin(), dimension_, true);
  do {
    tick(1000);
    for (int i = 0, row = 0; i < std::ssize(facets_); ++i) {
      for (int j = 0; j < dimension_ && is_met[i]; ++j)
        fmpz_set_si(fmpz_mat_entry(left, row, j), facets_[i].factors[j]);
      if (is_met[i]) fmpz_set_si(fmpz_mat_entry(right, row++, 0), facets_[i].bound * denominator_);
    }
    if (fmpz_mat_solve(vertex, divisor, left, right) == 0) continue;
    const auto value_of = [&](const Form& form) {
      Integer sum;
      for (int j = 0; j < dimension_; ++j)
        sum += form.factors[j] * flint::to_integer(fmpz_mat_entry(vertex, j, 0));
      return fraction(sum, denominator_ * flint::to_integer(divisor));
    };
    if (std::ranges::any_of(facets_, [&](const Form& facet) { return value_of(facet) > facet.bound; }))
      continue;
    for (const Form& coordinate : coordinates_) period = lcm(period, value_of(coordinate).get_den());
  } while (std::prev_permutation(is_met.begin(), is_met.end()));
  return period;
}

// Sets the free coordinates in turn, each within the facets that it completes. The polytopes are nested, so
// each point is filed under the least t that has it.
class Flat::Lister {
 public:
  Lister(const Flat& flat, long last, long& budget)
      : flat_(flat),
        last_(last),
        budget_(budget),
        values_(flat.dimension_),
        facets_at_(flat.dimension_),
        coordinates_at_(flat.dimension_),
        firsts_(last + 1) {
    const auto file = [](const Form& form, std::vector<std::vector<Form>>& by_last_factor) {
      const auto found =
          std::find_if(form.factors.rbegin(), form.factors.rend(), [](long factor) { return factor != 0; });
      by_last_factor[std::max<long>(0, form.factors.rend() - found - 1)].push_back(form);
    };
    for (const Form& facet : flat.facets_) file(facet, facets_at_);
    for (const Form& coordinate : flat.coordinates_) file(coordinate, coordinates_at_);
    set(0, 0);
  }

  [[nodiscard]] const std::vector<long>& firsts() const { return firsts_; }

 private:
  [[nodiscard]] long value_of(const Form& form, int known) const {
    return std::inner_product(values_.begin(), values_.begin() + known, form.factors.begin(), 0L);
  }

  void set(int free, long least_t) {
    if (free == flat_.dimension_) return void(++firsts_[least_t]);
    const long scale = flat_.stride_ * flat_.denominator_;
    long low = -flat_.stride_ * last_;  // no coordinate of any of the polytopes is larger than this
    long high = -low;
    for (const Form& facet : facets_at_[free]) {
      const long room = facet.bound * scale * last_ - value_of(facet, free);
      if (facet.factors[free] > 0) high = std::min(high, floor_of(room, facet.factors[free]));
      if (facet.factors[free] < 0) low = std::max(low, -floor_of(room, -facet.factors[free]));
    }
    const auto is_on_lattice = [&](const Form& coordinate) {
      return scale == 1 || wrap_around(value_of(coordinate, free + 1), scale) == scale - flat_.denominator_;
    };
    for (values_[free] = low; values_[free] <= high && --budget_ > 0; ++values_[free]) {
      tick(8);
      if (!std::ranges::all_of(coordinates_at_[free], is_on_lattice)) continue;
      long t = least_t;
      for (const Form& facet : facets_at_[free]) {
        if (facet.bound == 1) t = std::max(t, -floor_of(-value_of(facet, free + 1), scale));
      }
      set(free + 1, t);
    }
  }

  const Flat& flat_;
  long last_;
  long& budget_;
  Coordinates values_;
  std::vector<std::vector<Form>> facets_at_;
  std::vector<std::vector<Form>> coordinates_at_;
  std::vector<long> firsts_;
};

std::vector<Integer> Flat::counts_up_to(long last, long& budget) const {
  const Lister lister(*this, last, budget);
  std::vector<Integer> counts(lister.firsts().begin(), lister.firsts().end());
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

}  // namespace truce
