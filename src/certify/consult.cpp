// The two things that the engine asks of the verifier while it writes a certificate.

#include <fmt/format.h>

#include <sstream>

#include "certify/grounds.hpp"
#include "verifier/verifier.hpp"

namespace truce {
namespace {

// The verifier calls this about once for each square or line that it works through.
void count_verifier_work() {
  tick(1 << 11);
}

}  // namespace

void write_formula(const Thesis& thesis, Target target, Dialect dialect, const std::string& symmetries,
                   std::ostream& out) try {
  std::istringstream request(fmt::format("{}export {} {}\n{}", thesis.words(), target.words(),
                                         dialect == Dialect::cnf ? "cnf" : "opb", symmetries));
  verifier::write_formula(request, out, count_verifier_work);
} catch (const verifier::Rejection& rejection) {
  throw Halt{rejection.what()};
}

void add_if_sound(const Thesis& thesis, Target target, const char* kind, const std::string& words,
                  Grounds& grounds) try {
  std::istringstream trial(fmt::format("{}refute {} {} {} end", thesis.words(), target.words(), kind, words));
  verifier::verify(trial, "", count_verifier_work);
  grounds.push_back(Evidence::ready(kind, words + '\n'));
} catch (const verifier::Rejection&) {  // NOLINT(bugprone-empty-catch): it is no evidence for this bound
}

}  // namespace truce
