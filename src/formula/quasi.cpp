#include "formula/quasi.hpp"

#include <fmt/format.h>

#include <cassert>
#include <numeric>

#include "formula/typeset.hpp"

namespace truce {
namespace {

// A wave is the periodic function mod(x + shift, period), or the constant 1 if the period is 1. Closed forms
// are written as sums of polynomials times waves.
struct Wave {
  int period;
  int shift;

  [[nodiscard]] int at(int x) const { return period == 1 ? 1 : (x + shift) % period; }
  [[nodiscard]] Notation math(char name) const {
    return notation_of(shift == 0 ? fmt::format("mod({},{})", name, period)
                                  : fmt::format("mod({}+{},{})", name, shift, period));
  }
};

// Returns waves of which every function with this period is a linear combination. For each divisor d of the
// period there are phi(d) shifts of mod(x, d), where phi is Euler's totient. They are enough because the
// Fourier transform of mod(x, d) is not 0 at any d-th root of unity.
std::vector<Wave> waves_of(int period) {
  std::vector<Wave> waves;
  for (int d = 1; d <= period; ++d) {
    for (int i = 1, shift = 0; period % d == 0 && i <= d; ++i) {
      if (std::gcd(i, d) == 1) waves.push_back({d, shift++});
    }
  }
  return waves;
}

// Writes one period of a sequence as a linear combination of the waves, and returns the coefficients.
std::vector<Polynomial> in_waves(std::vector<Polynomial> values) {
  const auto period = static_cast<int>(values.size());
  const std::vector<Wave> waves = waves_of(period);
  assert(std::ssize(waves) == period);
  std::vector<std::vector<Rational>> rows(period);
  for (int x = 0; x < period; ++x) {
    for (const Wave& wave : waves) rows[x].emplace_back(wave.at(x));
  }
  return solve_linear(std::move(rows), std::move(values));
}

// Calls `visit(wave of m, wave of n, multiple)` for each product of waves that occurs.
template <class Visit>
void for_each_wave(std::vector<std::vector<Polynomial>> table, Visit visit) {
  for (auto& row : table) row = in_waves(std::move(row));
  const std::vector<Wave> m_waves = waves_of(static_cast<int>(table.size()));
  const std::vector<Wave> n_waves = waves_of(static_cast<int>(table[0].size()));
  for (std::size_t j = 0; j < n_waves.size(); ++j) {
    std::vector<Polynomial> column;
    for (const auto& row : table) column.push_back(row[j]);
    column = in_waves(std::move(column));
    for (std::size_t i = 0; i < m_waves.size(); ++i) {
      if (!column[i].is_zero()) visit(m_waves[i], n_waves[j], column[i]);
    }
  }
}

}  // namespace

QuasiPolynomial::QuasiPolynomial(const Axis& m, const Axis& n, const Values& value)
    : by_residues_(m.period, std::vector<Polynomial>(n.period)) {
  for (long first_m = m.from; first_m < m.from + m.period; ++first_m) {
    for (long first_n = n.from; first_n < n.from + n.period; ++first_n) {
      std::vector<Polynomial> in_n;
      for (long x = first_m; x < m.end(); x += m.period) {
        std::vector<Polynomial> values;
        for (long y = first_n; y < n.end(); y += n.period) values.emplace_back(Rational(value(x, y)));
        in_n.push_back(Polynomial::through(std::move(values), 'n', first_n, n.period));
      }
      by_residues_[first_m % m.period][first_n % n.period] =
          Polynomial::through(std::move(in_n), 'm', first_m, m.period);
    }
  }
}

Rational QuasiPolynomial::at(long m, long n) const {
  const auto& row = by_residues_[m % std::ssize(by_residues_)];
  return row[n % std::ssize(row)].at(m, n);
}

Notation QuasiPolynomial::math() const {
  std::vector<Notation> terms;
  for_each_wave(by_residues_, [&](const Wave& m, const Wave& n, const Polynomial& multiple) {
    std::vector<Notation> waves;
    if (m.period > 1) waves.push_back(m.math('m'));
    if (n.period > 1) waves.push_back(n.math('n'));
    terms.push_back(math_of(multiple, waves.empty() ? std::nullopt : std::optional(product_of(waves))));
  });
  return sum_of(terms);
}

int QuasiPolynomial::least_period() const {
  int period = 1;
  for_each_wave(by_residues_, [&](const Wave& m, const Wave& n, const Polynomial&) {
    period = std::lcm(period, std::lcm(m.period, n.period));
  });
  return period;
}

}  // namespace truce
