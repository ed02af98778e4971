// The shortest way to write a polynomial or a generating function.
#pragma once

#include <optional>

#include "base/notation.hpp"
#include "base/rational_series.hpp"
#include "formula/polynomial.hpp"

namespace truce {

/// Factored if that is no longer than the expanded form, and times the multiplier if there is one.
Notation math_of(const Polynomial& polynomial, const std::optional<Notation>& multiplier = {});

/// In x, with the denominator factored.
Notation math_of(const RationalSeries& series);

}  // namespace truce
