// Writing mathematics, in the syntax of truce's expressions and in LaTeX at once.
#pragma once

#include <string>
#include <vector>

#include "base/rational_series.hpp"
#include "formula/polynomial.hpp"

namespace truce {

/// Factored if that is no longer than the expanded form.
Math math_of(const Polynomial& polynomial);

/// `multiplier` times the polynomial. The multiplier is a product, or empty.
Math math_of(const Polynomial& polynomial, const Math& multiplier);

/// In x, with the denominator factored.
Math math_of(const RationalSeries& series);

/// The terms joined by + and -; 0 if there are none.
Math sum_of(const std::vector<Math>& terms);

/// The factors multiplied, each in brackets if it needs them; 1 if there are none.
Math product_of(const std::vector<Math>& factors);

}  // namespace truce
