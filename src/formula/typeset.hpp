// Typesets a polynomial or a generating function in a short form.
#pragma once

#include <optional>

#include "base/notation.hpp"
#include "base/rational_series.hpp"
#include "formula/polynomial.hpp"

namespace truce {

/// Writes the polynomial factored or expanded, whichever is shorter, with a slight preference for simple
/// factors. If there is a multiplier, it is written as one more factor.
Notation math_of(const Polynomial& polynomial, const std::optional<Notation>& multiplier = {});

/// Writes the series as a fraction in x. The denominator is factored unless it is very long.
Notation math_of(const RationalSeries& series);

}  // namespace truce
