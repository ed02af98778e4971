// Polynomials in m and n with rational coefficients.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "base/integer.hpp"

namespace truce {

class Polynomial {
 public:
  /// The powers of m and of n.
  using Powers = std::pair<int, int>;

  Polynomial(const Rational& constant = 0);
  Polynomial(long constant) : Polynomial(Rational(constant)) {}
  /// `name` is 'm' or 'n'.
  static Polynomial variable(char name);
  /// The polynomial in n with these coefficients from n^0.
  static Polynomial with_coefficients(const std::vector<Integer>& coefficients);
  /// Returns the polynomial of least degree in the variable `name` that takes these values at first,
  /// first + step, and so on.
  static Polynomial through(std::vector<Polynomial> values, char name, long first, long step);

  [[nodiscard]] const std::map<Powers, Rational>& terms() const { return terms_; }
  [[nodiscard]] bool is_zero() const { return terms_.empty(); }
  [[nodiscard]] Rational at(long m, long n) const;
  [[nodiscard]] Rational at(long n) const { return at(0, n); }

  void add(Powers powers, const Rational& coefficient);
  Polynomial& operator+=(const Polynomial& other);
  friend Polynomial operator+(Polynomial a, const Polynomial& b) { return a += b; }
  friend Polynomial operator-(Polynomial a, const Polynomial& b) { return a += b * -1; }
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);

 private:
  std::map<Powers, Rational> terms_;  // none is 0
};

/// A polynomial written as the constant `content` times each factor raised to its exponent. The factors are
/// irreducible, and have whole coefficients.
struct Factors {
  Rational content;
  std::vector<std::pair<Polynomial, int>> factors;
};

/// The polynomial must not be 0.
Factors factor(const Polynomial& polynomial);

/// Solves `rows` times x = `values` for x. The matrix must be square and invertible.
std::vector<Polynomial> solve_linear(std::vector<std::vector<Rational>> rows, std::vector<Polynomial> values);

/// The least common denominator of the coefficients.
Integer denominator_of(const Polynomial& polynomial);

}  // namespace truce
