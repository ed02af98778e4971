#include "plan/residues.hpp"

#include <flint/ulong_extras.h>

#include <algorithm>
#include <cassert>
#include <cmath>

#include "truce/error.hpp"

namespace truce {
namespace {

// A count that exceeds the product of the primes comes back as an arbitrary residue of that product. So a
// result that is this many bits shorter than the product is as well checked as by a spare prime.
constexpr int spare_bits = 30;

}  // namespace

CountsBySize count_by_residues(Run& run, Fingerprint job, const Integer& bound, int bits, Pace pace,
                               const std::function<CountsBySize(unsigned long)>& count) {
  std::vector<unsigned long> primes;
  Integer product = 1;
  for (unsigned long prime = (run.is_second() ? 5ULL : 7ULL) << (bits - 3); product <= bound;
       product *= prime) {
    primes.push_back(prime = n_nextprime(prime, 1));
    assert(prime >> bits == 0);
  }
  job.add(primes);
  const auto lifted = [&](std::size_t part) {
    const unsigned long prime = primes[part];
    // This is 1 modulo the prime and 0 modulo the others.
    const Integer others = product / prime;
    const Integer unit = others * n_invmod(Integer(others % prime).get_ui(), prime);
    CountsBySize counts = count(prime);
    for (Integer& value : counts) value = unit * (value % prime);
    return counts;
  };
  const unsigned long spare = n_nextprime(3ULL << (bits - 2), 1);
  const auto spare_residues = [&](Run& own) {
    return sum_parts(
        own, Fingerprint(job).add(spare), 1, [&](std::size_t) { return count(spare); }, Pace::in_turn);
  };

  CountsBySize counts;
  try {
    counts = sum_parts(run, job, primes.size(), lifted, pace);
  } catch (const Deferred&) {
    spare_residues(run);  // no process of a divided run can tell whether the merge will need them
    throw;
  }
  for (Integer& value : counts) value %= product;
  const auto require_that = [](bool holds) {
    if (!holds) throw InternalError("a count exceeds the bound from which its primes were chosen");
  };
  const Integer largest = counts.empty() ? 0 : std::ranges::max(counts);
  require_that(largest <= bound);
  if ((largest + 1) << spare_bits <= product) return counts;

  Run whole(run, Run::Role::whole);  // a merge makes the check itself if its parts did not
  const CountsBySize residues = spare_residues(run.is_merging() ? whole : run);
  for (long i = 0; i < std::max(std::ssize(counts), std::ssize(residues)); ++i)
    require_that((entry(counts, i) - entry(residues, i)) % spare == 0);
  return counts;
}

double residues_needed(const Integer& bound, int bits) {
  return std::ceil(static_cast<double>(bit_length(bound)) / (bits - 0.2));
}

}  // namespace truce
