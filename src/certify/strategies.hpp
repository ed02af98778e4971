// The evidence that can be sought for a bound, in the order in which to try it.
#pragma once

#include <vector>

#include "certify/drat_files.hpp"
#include "certify/header.hpp"
#include "optimise/evidence.hpp"

namespace truce {

namespace armies {
class LargestArmies;
}

using ProofStrategies = std::vector<Evidence>;

/// What the verifier's formula is written as.
enum class Dialect { cnf, opb };

/// Writes the verifier's formula for reaching the target, which breaks the declared symmetries. Throws Halt
/// if it is too large.
void write_formula(const CertificateHeader& header, RefutedValue target, Dialect dialect,
                   const std::string& symmetries, std::ostream& out);

/// These two serve any question. The CNF and its proof go to `files`, or within the certificate if that is
/// null.
Evidence by_tree(const CertificateHeader& header, RefutedValue target);
Evidence by_drat(const CertificateHeader& header, RefutedValue target, DratFiles* files);

/// Both by turns, each time for longer, since nothing foretells which will be the quicker.
ProofStrategies by_formula(const CertificateHeader& header, RefutedValue target, DratFiles* files);

/// Adds these words as evidence, if the verifier takes them.
void add_if_sound(const CertificateHeader& header, RefutedValue target, const char* kind,
                  const std::string& words, ProofStrategies& strategies);

/// That there is no room for this many new pieces at peace. `largest` has the squares of a largest set, if
/// one is known.
ProofStrategies strategies_by_cover(const Board& board, const Piece& piece, long size,
                                    const std::vector<int>* largest);

/// That the open armies cannot have this size.
ProofStrategies strategies_for_armies(const CertificateHeader& header, RefutedValue target,
                                      armies::LargestArmies& objective, long size, DratFiles* files,
                                      const Run& run);

/// Whether the search for these armies leaves its bound for SAT to prove again.
bool prefers_drat(const CertificateHeader& header, const DratFiles* files);

}  // namespace truce
