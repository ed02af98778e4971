// The recurrence in involutions.hpp counts involutions, the permutations that are their own inverses, each
// weighted by `factor` to the power of its number of cycles. Write n = 2m + e, where e is 0 or 1. There are
// C(m,j) R(j) involutions with 2j + e fixed points, where R(j) is the product of 2i + 2e + 1 for j <= i < m,
// and each has m + e + j cycles.
//
// The sum over j is cut into blocks. The ratio of consecutive terms is a fraction of small numbers, so a
// block is summed by binary splitting: each half is summed as an exact fraction, and the two are combined.
// Blocks are then joined in pairs by Horner's rule, which needs just two large products for each join,
// because the binomials are much shorter than R. That takes half the time of binary splitting on the
// recurrence's matrices.
#include "count/rook/involutions.hpp"

#include "run/threads.hpp"

namespace truce {
namespace {

constexpr long shortest_split = 24;

class Involutions {
 public:
  Involutions(long n, int factor, const Run& run) : m_(n / 2), e_(n % 2), factor_(factor), run_(run) {}

  [[nodiscard]] Integer sum() const {
    const long blocks = m_ < 2000 ? 1 : run_.is_second() ? 32 : 64;
    std::vector<Stretch> level(blocks);
    const auto fill = [&](std::size_t i, int) { level[i] = block(m_ * i / blocks, m_ * (i + 1) / blocks); };
    for (in_parallel(run_, blocks, fill); level.size() > 1;) {
      std::vector<Stretch> next(level.size() / 2);
      in_parallel(run_, next.size(), [&](std::size_t i, int) {
        const Stretch& low = level[2 * i];
        const Stretch& high = level[2 * i + 1];
        next[i] = {low.sum * high.odds + high.sum, i == 0 ? Integer(0) : low.odds * high.odds};
      });
      level = std::move(next);
    }
    return (level[0].sum + power(factor_, m_)) * power(factor_, m_ + e_);
  }

 private:
  // A run of consecutive terms. `sum` is their sum, leaving out the factors of R that lie beyond the run.
  // `odds` is the product of the factors of R within the run, and is not needed for the first run.
  struct Stretch {
    Integer sum;
    Integer odds;
  };

  // For a run of consecutive terms, the term after the run is p/q times its first term, and the run adds up
  // to t/q times its first term.
  struct Ratios {
    Integer p = 1;
    Integer q = 1;
    Integer t = 0;
  };

  [[nodiscard]] Ratios ratios(long first, long end, bool needs_p) const {
    Ratios low;
    if (end - first <= shortest_split) {
      for (long j = first; j < end; ++j) {
        low.t += low.p;
        low.p *= factor_ * (m_ - j);
        for (Integer* number : {&low.t, &low.q}) (*number *= j + 1) *= 2 * (j + e_) + 1;
      }
      return low;
    }
    low = ratios(first, (first + end) / 2, true);
    const Ratios high = ratios((first + end) / 2, end, needs_p);
    low.t *= high.q;
    low.t += low.p * high.t;
    low.q *= high.q;
    if (needs_p) low.p *= high.p;
    return low;
  }

  static Integer product(long first, long end) {
    if (end - first > shortest_split)
      return product(first, (first + end) / 2) * product((first + end) / 2, end);
    Integer result = 1;
    for (long i = first; i < end; ++i) result *= i;
    return result;
  }

  [[nodiscard]] Stretch block(long first, long end) const {
    const Ratios all = ratios(first, end, false);
    const Integer divisor = product(first + 1, end + 1);
    Stretch stretch{all.t * binomial(m_, first) * power(factor_, first), all.q};
    for (Integer* number : {&stretch.sum, &stretch.odds}) {
      mpz_divexact(number->get_mpz_t(), number->get_mpz_t(), divisor.get_mpz_t());
    }
    return stretch;
  }

  long m_;
  long e_;
  int factor_;
  const Run& run_;
};

}  // namespace

Integer involutions(long n, int factor, const Run& run) {
  return Involutions(n, factor, run).sum();
}

}  // namespace truce
