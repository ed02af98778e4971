// Long work is a list of parts whose results combine. The list depends on the question alone, never on
// the machine or the number of threads, and neither does the combined result.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "run/run.hpp"

namespace truce {

using Sums = std::vector<mpz_class>;

/// Adds `term`, times `weight`, to `total`, entry by entry.
void add_to(Sums& total, const Sums& term, const mpz_class& weight = 1);

/// The sum of `work(part)` over all parts. If the run stops it throws Halt: no partial sum gets out.
Sums sum_parts(Run& run, std::size_t parts, const std::function<Sums(std::size_t)>& work);

/// What a part of a search knows of the others.
struct SearchPart {
  std::size_t index;
  int worker;                  ///< below `run.threads()`, and not in use by any other part
  std::function<bool()> moot;  ///< whether an earlier part has succeeded, so that this one may give up
};

/// The first part for which `search` succeeds, or nothing if every part fails.
std::optional<std::size_t> first_success(Run& run, std::size_t parts,
                                         const std::function<bool(const SearchPart&)>& search);

/// The witness that the first successful part finds, where `search` returns an optional witness.
template <class Search, class Found = std::invoke_result_t<Search, const SearchPart&>>
Found first_witness(Run& run, std::size_t parts, Search search) {
  std::mutex mutex;
  Found first;
  std::size_t first_index = parts;
  first_success(run, parts, [&](const SearchPart& part) {
    Found found = search(part);
    if (!found) return false;
    const std::lock_guard lock(mutex);
    if (part.index < first_index) {
      first_index = part.index;
      first = std::move(found);
    }
    return true;
  });
  return first;
}

}  // namespace truce
