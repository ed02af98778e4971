// A quasi-polynomial in m and n is given by one polynomial for each pair of residues of m and n, modulo their
// periods.
#pragma once

#include <functional>
#include <vector>

#include "base/notation.hpp"
#include "formula/polynomial.hpp"

namespace truce {

/// Where a quasi-polynomial is sampled along one variable. The default suits a variable that is not used.
struct Axis {
  long from = 0;
  int period = 1;
  int degree = 0;

  /// One past the last sample.
  [[nodiscard]] long end() const { return from + long{period} * (degree + 1); }
};

class QuasiPolynomial {
 public:
  using Values = std::function<Integer(long m, long n)>;

  /// Finds the quasi-polynomial that agrees with `value` at every point that the two axes sample.
  QuasiPolynomial(const Axis& m, const Axis& n, const Values& value);

  [[nodiscard]] Rational at(long m, long n) const;
  /// A polynomial, plus polynomials times terms such as mod(n,2).
  [[nodiscard]] Notation math() const;
  /// The least common period of the two variables.
  [[nodiscard]] int least_period() const;

 private:
  std::vector<std::vector<Polynomial>> by_residues_;  // of m, then of n
};

}  // namespace truce
