// Finished work, as checkpoints and part files hold it. Everything is filed under the fingerprint of the
// work.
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
struct Account {
  std::vector<bool> done;
  Sums sums;

  [[nodiscard]] bool is_complete() const;
};

struct Records {
  std::map<std::string, Account> accounts;
  std::map<std::string, std::vector<std::string>> notes;  ///< one from each part that made one

  /// Throws InputError if the text is not what `text` gives.
  static Records parse(std::string_view text);
  /// JSON, on one line.
  [[nodiscard]] std::string text() const;

  /// Adds the work of another part. Throws InputError if the two contradict each other.
  void join(const Records& other);
};

}  // namespace truce
