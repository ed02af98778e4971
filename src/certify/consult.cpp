// The engine's two calls to the verifier while it writes a certificate: to export the verifier's formula, and
// to test a short piece of evidence.

#include <fmt/format.h>

#include <sstream>

#include "certify/strategies.hpp"
#include "verifier/verifier.hpp"

namespace truce {
namespace {

// The verifier calls this about once for each square or line that it works through.
void count_verifier_work() {
  tick(1 << 11);
}

}  // namespace

void write_formula(const CertificateHeader& header, RefutedValue target, Dialect dialect,
                   const std::string& symmetries, std::ostream& out) try {
  std::istringstream request(fmt::format("{}export {} {}\n{}", header.words(), target.words(),
                                         dialect == Dialect::cnf ? "cnf" : "opb", symmetries));
  verifier::write_formula(request, out, count_verifier_work);
} catch (const verifier::Rejection& rejection) {
  throw Halt{rejection.what()};
}

void add_if_sound(const CertificateHeader& header, RefutedValue target, const char* kind,
                  const std::string& words, ProofStrategies& strategies) try {
  std::istringstream trial(fmt::format("{}refute {} {} {} end", header.words(), target.words(), kind, words));
  verifier::verify(trial, "", count_verifier_work);
  strategies.push_back(Evidence::ready(kind, words + '\n'));
} catch (const verifier::Rejection&) {  // NOLINT(bugprone-empty-catch): it is no evidence for this bound
}

}  // namespace truce
