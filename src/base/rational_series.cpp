#include "base/rational_series.hpp"

#include <algorithm>

#include "base/flint.hpp"

#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

namespace truce {
namespace {

using ModularPoly = flint::Owned<nmod_poly_struct, nmod_poly_clear>;

// The monic characteristic polynomial of the shortest recurrence modulo a prime.
void berlekamp_massey(ModularPoly& result, const std::vector<Integer>& terms, ulong prime) {
  flint::Owned<nmod_berlekamp_massey_struct, nmod_berlekamp_massey_clear> solver(nmod_berlekamp_massey_init,
                                                                                 prime);
  for (const Integer& term : terms)
    nmod_berlekamp_massey_add_point(solver, mpz_fdiv_ui(term.get_mpz_t(), prime));
  nmod_berlekamp_massey_reduce(solver);
  nmod_poly_make_monic(result, nmod_berlekamp_massey_V_poly(solver));
}

std::optional<RationalSeries> series_with(std::vector<Integer> characteristic,
                                          const std::vector<Integer>& terms) {
  const long order = std::ssize(characteristic) - 1;
  std::ranges::reverse(characteristic);
  std::vector<Integer> numerator = convolve(characteristic, terms, std::ssize(terms) - 1);
  if (std::ssize(numerator) > order) return std::nullopt;
  return RationalSeries{std::move(numerator), flint::Poly(characteristic).coefficients()};
}

}  // namespace

long RationalSeries::order() const {
  return std::max(std::ssize(numerator), std::ssize(denominator) - 1);
}

std::vector<Integer> RationalSeries::first_terms(long count) const {
  flint::Poly quotient;
  if (count > 0) fmpz_poly_div_series(quotient, flint::Poly(numerator), flint::Poly(denominator), count);
  std::vector<Integer> terms = quotient.coefficients();
  terms.resize(count);
  return terms;
}

// This is the method of Bostan and Mori. Multiplying P/Q above and below by Q(-x) leaves only even powers in
// the denominator. So the terms whose index has the parity of n form a rational series in x^2, and n can be
// halved. The denominator still starts with 1, so no division is needed, whatever the modulus.
Integer RationalSeries::term(long n, const std::optional<Integer>& modulus, const Limits& limits) const {
  const auto every_other = [&](const std::vector<Integer>& coefficients, std::size_t first) {
    std::vector<Integer> half;
    for (std::size_t i = first; i < coefficients.size(); i += 2) {
      half.push_back(modulus ? residue(coefficients[i], *modulus) : coefficients[i]);
    }
    return half;
  };
  RationalSeries rest = *this;
  for (; n > 0; n /= 2) {
    limits.poll();
    std::vector<Integer> conjugate = rest.denominator;
    for (std::size_t i = 1; i < conjugate.size(); i += 2) conjugate[i] = -conjugate[i];
    rest = {every_other(convolve(rest.numerator, conjugate, n), n % 2),
            every_other(convolve(rest.denominator, conjugate, n), 0)};
  }
  return rest.numerator.empty() ? 0 : rest.numerator[0];
}

RationalSeries RationalSeries::in_lowest_terms() const {
  flint::Poly top(numerator);
  flint::Poly bottom(denominator);
  flint::Poly common;
  fmpz_poly_gcd(common, top, bottom);
  if (fmpz_sgn(common->coeffs) < 0) fmpz_poly_neg(common, common);
  fmpz_poly_div(top, top, common);
  fmpz_poly_div(bottom, bottom, common);
  return {top.coefficients(), bottom.coefficients()};
}

// The recurrence is found modulo one prime after another. The results are combined by the Chinese remainder
// theorem, until the coefficients stop changing.
std::optional<RationalSeries> shortest_series(const std::vector<Integer>& terms, const Limits& limits) {
  std::size_t longest = 0;
  for (const Integer& term : terms) longest = std::max(longest, bit_length(term));
  flint::Poly characteristic;
  Integer product = 1;
  ulong prime = 1ULL << 62;
  for (std::size_t tries = 0; tries < 4 + (longest + terms.size()) / 60; ++tries) {
    tick(terms.size() * (64 + terms.size() / 8));
    limits.poll();
    prime = n_nextprime(prime, 1);
    ModularPoly modular(nmod_poly_init, prime);
    berlekamp_massey(modular, terms, prime);
    if (2 * nmod_poly_degree(modular) >= std::ssize(terms)) return std::nullopt;
    if (modular->length < characteristic->length) continue;  // this prime gives too short a recurrence
    const std::vector<Integer> before = characteristic.coefficients();
    if (modular->length > characteristic->length) {
      fmpz_poly_set_nmod_poly(characteristic, modular);
      product = 1;
    } else {
      fmpz_poly_CRT_ui(characteristic, characteristic, flint::Number(product), modular, 1);
    }
    product *= prime;
    if (characteristic.coefficients() == before) return series_with(before, terms);
  }
  return std::nullopt;
}

}  // namespace truce
