#include "count/method.hpp"

#include <algorithm>
#include <cmath>

#include "model/sites.hpp"
#include "run/threads.hpp"

namespace truce {

std::shared_ptr<const SiteGraph> Planning::sites() {
  constexpr double most_links = 4e6;
  if (!sites_ && SiteGraph::link_bound(problem) <= most_links) sites_ = std::make_shared<SiteGraph>(problem);
  return sites_;
}

Plan plan_arithmetic(Cost cost, std::function<Tally(Run&)> count) {
  return {cost, [cost, count = std::move(count)](Run& run) {
            run.need_memory(cost.bytes);
            if (cost.bytes > 1e11) throw Halt{"the answer has more digits than GMP can hold"};
            return run_abandonably(run, cost.seconds, count);
          }};
}

Tally tally_by_size(const Problem& problem, long largest, const std::function<Integer(long)>& count) {
  const long size = problem.total_size();
  if (problem.want == Want::exactly) return {size <= largest ? count(size) : 0};
  Tally tally(1);
  for (long k = 0; k <= std::min(size, largest); ++k) {
    if (problem.want == Want::up_to) tally.resize(k + 1);
    tally.back() += count(k);
  }
  return tally;
}

double subsets_up_to(double n, double k) {
  double total = 1;
  double term = 1;
  for (int j = 1; j <= std::min(n, k) && total < 1e150; ++j) total += term *= (n - j + 1) / j;
  return total;
}

double big_number_seconds(double bits) {
  return 1e-7 + 2e-9 * std::pow(bits, 1.2);
}

}  // namespace truce
