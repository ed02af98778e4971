#include "formula/polynomial.hpp"

#include "base/flint.hpp"
#include "truce/error.hpp"

#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_mpoly_factor.h>

namespace truce {

Polynomial::Polynomial(const Rational& constant) {
  add({0, 0}, constant);
}

Polynomial Polynomial::variable(char name) {
  Polynomial result;
  result.add(name == 'm' ? Powers{1, 0} : Powers{0, 1}, 1);
  return result;
}

Polynomial Polynomial::with_coefficients(const std::vector<Integer>& coefficients) {
  Polynomial result;
  for (int i = 0; i < std::ssize(coefficients); ++i) result.add({0, i}, coefficients[i]);
  return result;
}

// Newton's forward differences, summed by Horner's rule.
Polynomial Polynomial::through(std::vector<Polynomial> values, char name, long first, long step) {
  const long points = std::ssize(values);
  for (long order = 1; order < points; ++order) {
    for (long i = points - 1; i >= order; --i) values[i] = values[i] - values[i - 1];
  }
  Polynomial result;
  for (long i = points - 1; i >= 0; --i) {
    result = values[i] + result * ((variable(name) - (first + i * step)) * fraction(1, step * (i + 1)));
  }
  return result;
}

Rational Polynomial::at(long m, long n) const {
  Rational value;
  for (const auto& [powers, coefficient] : terms_)
    value += coefficient * power(m, powers.first) * power(n, powers.second);
  return value;
}

void Polynomial::add(Powers powers, const Rational& coefficient) {
  if ((terms_[powers] += coefficient) == 0) terms_.erase(powers);
}

Polynomial& Polynomial::operator+=(const Polynomial& other) {
  for (const auto& [powers, coefficient] : other.terms_) add(powers, coefficient);
  return *this;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  Polynomial product;
  for (const auto& [p, x] : a.terms_) {
    for (const auto& [q, y] : b.terms_) product.add({p.first + q.first, p.second + q.second}, x * y);
  }
  return product;
}

// Gauss-Jordan elimination.
std::vector<Polynomial> solve_linear(std::vector<std::vector<Rational>> rows,
                                     std::vector<Polynomial> values) {
  const std::size_t size = values.size();
  for (std::size_t column = 0; column < size; ++column) {
    std::size_t pivot = column;
    while (rows[pivot][column] == 0) ++pivot;
    std::swap(rows[column], rows[pivot]);
    std::swap(values[column], values[pivot]);
    for (std::size_t row = 0; row < size; ++row) {
      const Rational times = rows[row][column] / rows[column][column];
      if (row == column || times == 0) continue;
      for (std::size_t i = column; i < size; ++i) rows[row][i] -= times * rows[column][i];
      values[row] = values[row] - values[column] * times;
    }
  }
  for (std::size_t i = 0; i < size; ++i) values[i] = values[i] * Rational(1 / rows[i][i]);
  return values;
}

Integer denominator_of(const Polynomial& polynomial) {
  Integer denominator = 1;
  for (const auto& [powers, coefficient] : polynomial.terms())
    denominator = lcm(denominator, coefficient.get_den());
  return denominator;
}

namespace {

// FLINT's multivariate objects each need their context to be cleared.
class Factoring {
 public:
  explicit Factoring(const Polynomial& whole) {
    fmpz_mpoly_init(&input_, ring_);
    fmpz_mpoly_factor_init(&output_, ring_);
    for (const auto& [powers, coefficient] : whole.terms()) {
      const ulong exponents[] = {static_cast<ulong>(powers.first), static_cast<ulong>(powers.second)};
      fmpz_mpoly_set_coeff_fmpz_ui(&input_, flint::Number(coefficient.get_num()), exponents, ring_);
    }
  }
  Factoring(const Factoring&) = delete;
  Factoring& operator=(const Factoring&) = delete;
  ~Factoring() {
    fmpz_mpoly_factor_clear(&output_, ring_);
    fmpz_mpoly_clear(&input_, ring_);
  }

  Factors factors() {
    if (fmpz_mpoly_factor(&output_, &input_, ring_) == 0)
      throw InternalError("a polynomial could not be factored");
    Factors result{flint::to_integer(output_.constant), {}};
    for (slong i = 0; i < output_.num; ++i) {
      Polynomial base;
      for (slong term = 0; term < output_.poly[i].length; ++term) {
        ulong exponents[2] = {};
        fmpz_mpoly_get_term_exp_ui(exponents, output_.poly + i, term, ring_);
        base.add({static_cast<int>(exponents[0]), static_cast<int>(exponents[1])},
                 flint::to_integer(output_.poly[i].coeffs + term));
      }
      result.factors.emplace_back(std::move(base), static_cast<int>(fmpz_get_si(output_.exp + i)));
    }
    return result;
  }

 private:
  flint::Owned<fmpz_mpoly_ctx_struct, fmpz_mpoly_ctx_clear> ring_{fmpz_mpoly_ctx_init, 2, ORD_DEGLEX};
  fmpz_mpoly_struct input_{};
  fmpz_mpoly_factor_struct output_{};
};

}  // namespace

Factors factor(const Polynomial& polynomial) {
  const Integer denominator = denominator_of(polynomial);
  Factors result = Factoring(polynomial * Rational(denominator)).factors();
  result.content /= denominator;
  return result;
}

}  // namespace truce
