// Finished work, as it is saved in checkpoints and in the output of `--part`. Each job is stored under a hash
// that identifies it (see run/fingerprint.hpp).
#pragma once

#include <gmpxx.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace truce {

using Sums = std::vector<mpz_class>;

/// Adds `term`, times `weight`, to `total`, entry by entry.
void add_to(Sums& total, const Sums& term, const mpz_class& weight = 1);

/// Which parts of a job are done, and what they add up to.
struct JobRecord {
  std::vector<bool> done;
  Sums sums;

  [[nodiscard]] bool is_complete() const;
};

struct Records {
  std::map<std::string, JobRecord> jobs;
  /// Text that a job saved. After a merge, a key has one text from each process that saved one.
  std::map<std::string, std::vector<std::string>> notes;

  /// Throws InputError if the text is not what `text` gives.
  static Records parse(std::string_view text);
  /// JSON, on one line.
  [[nodiscard]] std::string text() const;

  /// Adds the work of another process. Throws InputError if the two contradict each other.
  void join(const Records& other);
};

}  // namespace truce
