// Writes what `--proof` asks for: the certificate of one result, and a copy of the result beside it.
#pragma once

#include "api/commands.hpp"
#include "certify/strategies.hpp"
#include "certify/writer.hpp"
#include "optimise/objective.hpp"

namespace truce {

/// What `max` or `min` is to optimise.
ObjectiveSpec objective_of(const Instance& asked, const Request& request);
/// Throws Halt if the question cannot be put to the verifier.
CertificateHeader header_of(const Instance& asked, const Request& request);

bool wants_proof(const Context& context);

/// A Certifier does nothing unless a proof is wanted. If a file cannot be written, the work goes on without a
/// proof, so that the result is not lost too.
class Certifier {
 public:
  using StrategySource = std::function<ProofStrategies(const CertificateHeader& header, RefutedValue target,
                                                       DratFiles* files, const Run& run)>;

  /// `name` gives the start of the files' names.
  Certifier(const Execution& execution, const std::function<CertificateHeader()>& header,
            const std::function<std::string(const CertificateHeader&)>& name);
  Certifier(const Certifier&) = delete;
  Certifier& operator=(const Certifier&) = delete;

  /// Makes the exact methods record their proofs. `target_at` gives the value that is refuted by ruling out a
  /// size, or nothing if that size does not bear on the answer.
  void follow(SearchOptions& options, std::function<std::optional<RefutedValue>(long size)> target_at,
              bool may_prefer_drat = false);

  /// Tries each proof strategy from `source`, unless the result's bound is already certified. The search has
  /// its own limit, so that a result which used up its time can still have a certificate. Without `--time`,
  /// it may do at least as much work as the result took, which is `seconds_taken`.
  void seek(const Result& result, double seconds_taken = 0, const StrategySource& source = {});

  /// Completes the certificate, names it in the result, and saves the result. `groups` gives the result's
  /// placement, if there is one.
  void finish(Result& result, const std::function<Placement()>& groups);
  /// Throws OutputError if a file could not be written. Call it once the result has been handed over.
  void require_written() const;

 private:
  /// Returns the value of `work`, or false if this or an earlier write has failed.
  bool writes(const std::function<bool()>& work);
  void save(Result& result, std::optional<RefutedValue> target, const std::optional<Placement>& groups);
  void try_strategies(const ProofStrategies& strategies, RefutedValue target, Run& run);

  const Execution& execution_;
  std::optional<CertificateHeader> header_;
  std::optional<CertificateWriter> writer_;
  std::string stem_;  // empty for a stream
  std::string why_none_;
  std::optional<std::string> failure_;
};

/// The start of the names of a question's files. Unless `name` identifies the question (`says_all`), a hash
/// of the certificate's header is added to tell it from other questions.
std::string file_stem(std::string name, const CertificateHeader& header, bool says_all);

}  // namespace truce
