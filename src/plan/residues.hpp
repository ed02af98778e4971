// Exact counts from their residues modulo several primes, by the Chinese remainder theorem. The work for each
// prime is one part (run/parts.hpp), so it can be saved or done by another process.
#pragma once

#include "model/problem.hpp"
#include "run/parts.hpp"

namespace truce {

/// Returns the exact counts, none of which may be above `bound`. `count(prime)` must give numbers congruent
/// to them modulo the prime. The primes are below 2^`bits`, for `bits` from 31 to 62, and the second run of
/// `--double-check` uses different ones. The bound is not trusted: the counts are checked against a spare
/// prime, unless they are far below the product of the others. Throws InternalError if the bound was too low.
CountsBySize count_by_residues(Run& run, Fingerprint job, const Integer& bound, int bits, Pace pace,
                               const std::function<CountsBySize(unsigned long)>& count);

/// About how many primes that takes.
double residues_needed(const Integer& bound, int bits);

}  // namespace truce
