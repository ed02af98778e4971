// A proof that a size cannot be reached, in a form that the verifier can check (docs/certificates.md).
#pragma once

#include <functional>
#include <limits>
#include <ostream>
#include <string>

#include "run/run.hpp"

namespace truce {

struct Evidence {
  std::string kind;
  /// Writes the words that follow the kind. Returns false, perhaps part of the way through, if the size can
  /// be reached after all. Throws Halt if the run stops, or if the evidence would be too large.
  std::function<bool(std::ostream&, Run&)> write;
  /// The time that is worth spending on `write`. It is 0 if the words are ready.
  double seconds = std::numeric_limits<double>::infinity();

  static Evidence ready(std::string kind, std::string words) {
    return {std::move(kind),
            [words = std::move(words)](std::ostream& out, Run&) {
              out << words;
              return true;
            },
            0};
  }
};

}  // namespace truce
