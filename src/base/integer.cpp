#include "base/integer.hpp"

#include <algorithm>

#include "base/flint.hpp"
#include "base/ticks.hpp"
#include "truce/error.hpp"

namespace truce {

Integer to_integer(Wide value) {
  return (Integer(static_cast<unsigned long>(value >> 64)) << 64) + static_cast<unsigned long>(value);
}

Integer factorial(long n) {
  Integer result;
  mpz_fac_ui(result.get_mpz_t(), n);
  return result;
}

Integer binomial(const Integer& n, long k) {
  Integer result;
  if (k < 0 || k > n) return result;
  if (2 * Integer(k) > n) k = Integer(n - k).get_si();
  // When k is large but at most n/16, GMP's routine for word-sized arguments takes quadratic time.
  if (n.fits_ulong_p() && (k < 2000 || k > n / 16)) {
    mpz_bin_uiui(result.get_mpz_t(), n.get_ui(), k);
  } else {
    mpz_bin_ui(result.get_mpz_t(), n.get_mpz_t(), k);
  }
  return result;
}

Integer power(const Integer& base, unsigned long exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

Integer residue(const Integer& value, const Integer& modulus) {
  Integer result;
  mpz_mod(result.get_mpz_t(), value.get_mpz_t(), modulus.get_mpz_t());
  return result;
}

Integer round_down(const Rational& value) {
  Integer result;
  mpz_fdiv_q(result.get_mpz_t(), value.get_num_mpz_t(), value.get_den_mpz_t());
  return result;
}

Rational fraction(const Integer& numerator, const Integer& denominator) {
  Rational result(numerator, denominator);
  result.canonicalize();
  return result;
}

Integer divide_exactly(const Integer& value, const Integer& divisor) {
  Integer quotient;
  Integer rest;
  mpz_tdiv_qr(quotient.get_mpz_t(), rest.get_mpz_t(), value.get_mpz_t(), divisor.get_mpz_t());
  if (rest != 0) throw InternalError("a count that must be a multiple of " + divisor.get_str() + " is not");
  return quotient;
}

std::string digits_of(const Integer& value) {
  return value.fits_slong_p() ? std::to_string(value.get_si()) : value.get_str();
}

std::size_t bit_length(const Integer& value) {
  return value == 0 ? 0 : mpz_sizeinbase(value.get_mpz_t(), 2);
}

std::vector<Integer> convolve(const std::vector<Integer>& a, const std::vector<Integer>& b, long degree) {
  for (const std::vector<Integer>* factor : {&a, &b}) {
    for (const Integer& term : *factor) tick(16 + 8 * mpz_size(term.get_mpz_t()));
  }
  flint::Poly product;
  const long length = std::min(degree, std::ssize(a) + std::ssize(b)) + 1;
  fmpz_poly_mullow(product, flint::Poly(a), flint::Poly(b), length);
  return product.coefficients();
}

}  // namespace truce
