// Writes a certificate, to a stream or to files that are replaced atomically.
#pragma once

#include <memory>

#include "base/gzip.hpp"
#include "certify/drat_files.hpp"
#include "certify/header.hpp"
#include "optimise/evidence.hpp"
#include "truce/result.hpp"

namespace truce {

/// A stream gets every word at once, including evidence that was abandoned or superseded. A file gets only
/// the last evidence that was completed. The members throw OutputError.
class CertificateWriter {
 public:
  /// Writes to the stream if there is one, and otherwise to temporary files for names that start with `stem`.
  CertificateWriter(const CertificateHeader& header, std::string stem, std::ostream* stream);

  /// Null for a stream.
  DratFiles* drat_files() { return stream_ == nullptr ? &files_ : nullptr; }

  /// Writes the evidence against the target. Returns or throws whatever `evidence.write` does.
  bool refute(RefutedValue target, const Evidence& evidence, Run& run);
  [[nodiscard]] bool refutes(RefutedValue target) const { return !kind_.empty() && target_ == target; }

  /// Ends the certificate, with any placement. If `is_complete`, the files get names that start with `stem`.
  Certificate finish(const std::optional<Placement>& groups, bool is_complete, const std::string& stem);

 private:
  [[nodiscard]] std::unique_ptr<AtomicGzipFile> new_file() const;

  const CertificateHeader& header_;
  DratFiles files_;
  std::ostream* stream_;
  std::unique_ptr<AtomicGzipFile> kept_;
  RefutedValue target_;
  std::string kind_;
};

}  // namespace truce
