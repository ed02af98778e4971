// Proof strategies: the kinds of evidence that can be sought for a bound, in the order in which to try them.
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

/// The file format of the verifier's formula.
enum class Dialect { cnf, opb };

/// Writes the verifier's formula for reaching the target, with the declared symmetries broken. Throws Halt if
/// the formula is too large.
void write_formula(const CertificateHeader& header, RefutedValue target, Dialect dialect,
                   const std::string& symmetries, std::ostream& out);

/// A branch-and-bound proof and a DRAT proof, which serve any question. The CNF and its proof go to `files`,
/// or within the certificate if that is null.
Evidence by_tree(const CertificateHeader& header, RefutedValue target);
Evidence by_drat(const CertificateHeader& header, RefutedValue target, DratFiles* files);

/// Alternates the two proofs, with budgets that grow fourfold, since there is no telling which is quicker.
ProofStrategies by_formula(const CertificateHeader& header, RefutedValue target, DratFiles* files);

/// Adds these words as evidence, if the verifier accepts them.
void add_if_sound(const CertificateHeader& header, RefutedValue target, const char* kind,
                  const std::string& words, ProofStrategies& strategies);

/// Evidence that there is no room for this many new pieces at peace. `largest` has the squares of a largest
/// set, if one is known.
ProofStrategies strategies_by_cover(const Board& board, const Piece& piece, long size,
                                    const std::vector<int>* largest);

/// Evidence that the open armies cannot have this size.
ProofStrategies strategies_for_armies(const CertificateHeader& header, RefutedValue target,
                                      armies::LargestArmies& objective, long size, DratFiles* files,
                                      const Run& run);

/// Whether the bound on these armies is to be proved again by SAT, instead of by logging the search.
bool prefers_drat(const CertificateHeader& header, const DratFiles* files);

}  // namespace truce
