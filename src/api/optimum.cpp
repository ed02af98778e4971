#include "api/optimum.hpp"

#include "optimise/optimise.hpp"

namespace truce {

Optimum::Optimum(const Objective& objective, const SearchBounds& reached, const Run& run)
    : searched(reached) {
  const long needed = objective.options.given.value_or(0);
  if (searched.lower >= needed) {
    placement = objective.placement_of(searched);
    bounds = objective.bounds_of(searched);
  } else if (searched.upper.size < needed) {
    has_none = true;
  } else {
    why_open = why_stopped(run, [&] { run.poll(); }).value_or("no exact method is within reach");
  }
}

void solve_optimum(Objective& objective, const OptimumCommand& command, const Execution& execution,
                   Certifier& certifier, Run& run, Result& result) {
  const SearchOptions& options = objective.options;
  if (execution.context.on_offers) {
    const auto [step, bids] = first_offers(objective, run);
    return execution.show_offers(result, ": " + step, bids);
  }
  const Budget work;
  Run whole(run, Run::Role::whole);  // every part of a count needs the size first
  const SearchBounds searched = optimise(objective, execution.question().count ? whole : run);
  if (!searched.settles(options.wanted_from, options.wanted_to)) execution.require_part_finished(run);

  const Optimum optimum(objective, searched, run);
  const bool rests_on_bound = optimum.has_none || (searched.is_closed() && !options.given);
  result.method = rests_on_bound ? searched.upper.source : searched.best.source;
  command.report(optimum);
  certifier.seek(result, seconds_in(work.used()), command.strategies);

  execution.double_check(result, run, [&](Run& second) {
    const bool needs_no_bound = !rests_on_bound && searched.lower >= options.wanted_to;
    const std::string method =
        needs_no_bound ? "the checker" : confirm_bound(objective, searched, second).text();
    return command.recheck ? method + command.recheck(second) : method;
  });
}

}  // namespace truce
