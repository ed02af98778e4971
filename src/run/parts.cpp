#include "run/parts.hpp"

#include <atomic>

#include "run/threads.hpp"

namespace truce {

void add_to(Sums& total, const Sums& term, const mpz_class& weight) {
  if (total.size() < term.size()) total.resize(term.size());
  for (std::size_t i = 0; i < term.size(); ++i) total[i] += weight * term[i];
}

Sums sum_parts(Run& run, std::size_t parts, const std::function<Sums(std::size_t)>& work) {
  std::mutex mutex;
  Sums total;
  std::size_t done = 0;
  in_parallel(run, parts, [&](std::size_t part, int) {
    const Sums term = work(part);
    const std::lock_guard lock(mutex);
    add_to(total, term);
    run.report(static_cast<double>(++done) / static_cast<double>(parts));
  });
  return total;
}

std::optional<std::size_t> first_success(Run& run, std::size_t parts,
                                         const std::function<bool(const SearchPart&)>& search) {
  std::mutex mutex;
  std::atomic<std::size_t> first = parts;
  std::size_t done = 0;
  in_parallel(run, parts, [&](std::size_t index, int worker) {
    const SearchPart part{index, worker, [&first, index] { return first < index; }};
    const bool success = !part.moot() && search(part);
    const std::lock_guard lock(mutex);
    if (success && index < first) first = index;
    run.report(static_cast<double>(++done) / static_cast<double>(parts));
  });
  return first < parts ? std::optional(first.load()) : std::nullopt;
}

}  // namespace truce
