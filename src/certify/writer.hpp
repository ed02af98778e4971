// A certificate while it is being written.
#pragma once

#include <memory>

#include "base/gzip.hpp"
#include "certify/drat_files.hpp"
#include "certify/header.hpp"
#include "optimise/evidence.hpp"
#include "truce/result.hpp"

namespace truce {

/// A stream gets every word at once, with any evidence that was given up or outdone. A file gets only the
/// last evidence that was completed. The members throw OutputError.
class CertificateWriter {
 public:
  /// It writes to the stream if there is one, and otherwise to drafts of files whose names start with `stem`.
  CertificateWriter(const CertificateHeader& header, std::string stem, std::ostream* stream);

  /// Null for a stream.
  DratFiles* drat_files() { return stream_ == nullptr ? &files_ : nullptr; }

  /// Returns what the evidence returns, or throws what it throws.
  bool refute(RefutedValue target, const Evidence& evidence, Run& run);
  [[nodiscard]] bool refutes(RefutedValue target) const { return !kind_.empty() && target_ == target; }

  /// Ends it, with any placement. If it `is_complete`, the drafts become files whose names start with `stem`.
  Certificate finish(const std::optional<Placement>& groups, bool is_complete, const std::string& stem);

 private:
  [[nodiscard]] std::unique_ptr<AtomicGzipFile> new_draft() const;

  const CertificateHeader& header_;
  DratFiles files_;
  std::ostream* stream_;
  std::unique_ptr<AtomicGzipFile> kept_;
  RefutedValue target_;
  std::string kind_;
};

}  // namespace truce
