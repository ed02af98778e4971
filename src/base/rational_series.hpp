// Sequences with rational generating functions.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/integer.hpp"
#include "run/run.hpp"

namespace truce {

/// numerator / denominator, from x^0. The denominator starts with 1.
struct RationalSeries {
  std::vector<Integer> numerator;
  std::vector<Integer> denominator;

  /// The number of first terms that its recurrence needs before it gives the rest.
  [[nodiscard]] long order() const;
  [[nodiscard]] std::vector<Integer> first_terms(long count) const;
  /// The coefficient of x^n, in about log n products of polynomials.
  [[nodiscard]] Integer term(long n, const std::optional<Integer>& modulus, const Run& run) const;
  [[nodiscard]] RationalSeries in_lowest_terms() const;
};

/// The series of least order that starts with these terms, if they number more than twice that order and
/// it has integer coefficients. That it gives every one of the terms is checked exactly.
std::optional<RationalSeries> shortest_series(const std::vector<Integer>& terms, const Run& run);

}  // namespace truce
