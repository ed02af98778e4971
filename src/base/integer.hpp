// Exact integers, and the few classical counting functions that every part of the engine needs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "truce/result.hpp"

namespace truce {

// GMP and FLINT take `long`, so the engine uses that where it needs 64 bits. It cannot use int64_t, which on
// macOS is a different type of the same size.
static_assert(sizeof(long) == sizeof(std::int64_t));

__extension__ using Wide = unsigned __int128;

Integer to_integer(Wide value);
Integer factorial(long n);
/// 0 unless 0 <= k <= n.
Integer binomial(const Integer& n, long k);
Integer power(const Integer& base, std::uint64_t exponent);
/// The least non-negative residue.
Integer residue(const Integer& value, const Integer& modulus);
Integer round_down(const Rational& value);
/// numerator / denominator in lowest terms.
Rational fraction(const Integer& numerator, const Integer& denominator);
/// Throws InternalError if the division leaves a remainder.
Integer divide_exactly(const Integer& value, const Integer& divisor);
std::size_t bit_length(const Integer& value);
/// In decimal. It is quicker than get_str for small numbers, of which a table may have millions.
std::string digits_of(const Integer& value);

/// The product of two polynomials, cut off after x^degree.
std::vector<Integer> convolve(const std::vector<Integer>& a, const std::vector<Integer>& b, long degree);

/// The least non-negative residue, for small numbers.
constexpr long wrap_around(long value, long modulus) {
  const long rest = value % modulus;
  return rest < 0 ? rest + modulus : rest;
}

}  // namespace truce
