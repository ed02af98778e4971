// Wrappers that free the objects of FLINT, the number theory library, when they go out of scope. Only what
// FLINT 2.9 and FLINT 3 both offer appears here.
#pragma once

// FLINT 3 declares its conversions from GMP only if gmp.h came first.
#include <gmpxx.h>

#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>

#include <vector>

#include "truce/result.hpp"

namespace truce::flint {

/// Owns a C object, and converts to the pointer that FLINT's functions take.
template <class T, void (*Clear)(T*)>
class Owned {
 public:
  template <class Init, class... Arguments>
  explicit Owned(Init init, Arguments... arguments) {
    init(&object_, arguments...);
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { Clear(&object_); }

  operator T*() { return &object_; }
  operator const T*() const { return &object_; }
  T* operator->() { return &object_; }

 private:
  T object_{};
};

/// FLINT keeps caches for each thread, which a thread that ends must free.
struct ThreadCaches {
  ThreadCaches() = default;
  ThreadCaches(const ThreadCaches&) = delete;
  ThreadCaches& operator=(const ThreadCaches&) = delete;
  ~ThreadCaches() { flint_cleanup(); }
};

inline Integer to_integer(const fmpz* value) {
  Integer result;
  fmpz_get_mpz(result.get_mpz_t(), value);
  return result;
}

// Some of FLINT's functions are static inline, so they cannot be template arguments in a header.
inline void clear_number(fmpz* number) {
  fmpz_clear(number);
}

struct Number : Owned<fmpz, clear_number> {
  explicit Number(const Integer& value = 0) : Owned(fmpz_init) { fmpz_set_mpz(*this, value.get_mpz_t()); }
};

inline std::vector<Integer> coefficients_of(const fmpz_poly_struct* poly) {
  std::vector<Integer> result;
  for (slong i = 0; i < poly->length; ++i) result.push_back(to_integer(poly->coeffs + i));
  return result;
}

struct Poly : Owned<fmpz_poly_struct, fmpz_poly_clear> {
  explicit Poly(const std::vector<Integer>& coefficients = {}) : Owned(fmpz_poly_init) {
    for (slong i = std::ssize(coefficients) - 1; i >= 0; --i) {
      fmpz_poly_set_coeff_fmpz(*this, i, Number(coefficients[i]));
    }
  }
  /// The coefficients in order from the constant term, without trailing zeros.
  [[nodiscard]] std::vector<Integer> coefficients() const { return coefficients_of(*this); }
};

}  // namespace truce::flint
