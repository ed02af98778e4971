// The files of a DRAT proof.
#pragma once

#include <memory>
#include <string>

#include "base/atomic_file.hpp"

namespace truce {

/// The CNF and the DRAT proof that go beside a certificate. They are committed only when the certificate is.
struct DratFiles {
  std::string stem;
  std::unique_ptr<AtomicFile> formula{};
  std::unique_ptr<AtomicFile> refutation{};
};

}  // namespace truce
