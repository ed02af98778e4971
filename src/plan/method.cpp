#include "plan/method.hpp"

#include <algorithm>

#include "model/sites.hpp"
#include "run/threads.hpp"

namespace truce {

std::shared_ptr<const SiteGraph> sites_for(const PairPlanning& planning) {
  constexpr double most_links = 4e6;
  if (!planning.cache.sites && SiteGraph::link_bound(planning.problem) <= most_links)
    planning.cache.sites = std::make_shared<SiteGraph>(planning.problem);
  return planning.cache.sites;
}

Plan plan_arithmetic(Cost cost, std::function<CountsBySize(Run&)> count) {
  return {cost, [cost, count = std::move(count)](Run& run) {
            run.need_memory(cost.bytes);
            constexpr double most_bytes_in_gmp = 1e11;
            if (cost.bytes > most_bytes_in_gmp) throw Halt{"the answer has more digits than GMP can hold"};
            return run_abandonably(run, cost.seconds, count);
          }};
}

CountsBySize counts_by_size(const Problem& problem, long largest, const std::function<Integer(long)>& count) {
  const long size = problem.total_size();
  if (problem.size_mode == SizeMode::exactly) return {size <= largest ? count(size) : 0};
  CountsBySize counts(1);
  for (long k = 0; k <= std::min(size, largest); ++k) {
    if (problem.size_mode == SizeMode::up_to) counts.resize(k + 1);
    counts.back() += count(k);
  }
  return counts;
}

}  // namespace truce
