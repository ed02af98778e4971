#include "api/optimum.hpp"

#include "optimise/optimise.hpp"

namespace truce {

Optimum::Optimum(const Objective& objective, const Bracket& reached, const Run& run) : bracket(reached) {
  const long needed = objective.options.given.value_or(0);
  if (bracket.lower >= needed) {
    placement = objective.placement_of(bracket);
    bounds = objective.bounds_of(bracket);
  } else if (bracket.upper.size < needed) {
    has_none = true;
  } else {
    why_open = why_stopped(run, [&] { run.poll(); }).value_or("no exact method is within reach");
  }
}

void solve_optimum(Objective& objective, const OptimumCommand& command, const Inquiry& inquiry,
                   Certifier& certifier, Run& run, Result& result) {
  const SearchOptions& options = objective.options;
  if (inquiry.context.on_offers) {
    const auto [step, bids] = first_offers(objective, run);
    return inquiry.show_offers(result, ": " + step, bids);
  }
  const Budget work;
  Run whole(run, Run::Role::whole);  // every part of a count needs the size first
  const Bracket bracket = optimise(objective, inquiry.question->count ? whole : run);
  if (!bracket.settles(options.wanted_from, options.wanted_to)) inquiry.require_part_finished(run);

  const Optimum optimum(objective, bracket, run);
  const bool rests_on_bound = optimum.has_none || (bracket.is_closed() && !options.given);
  result.method = rests_on_bound ? bracket.upper.source : bracket.best.source;
  command.report(optimum);
  certifier.seek(result, seconds_in(work.used()), command.grounds);

  inquiry.double_check(result, run, [&](Run& second) {
    const bool needs_no_bound = !rests_on_bound && bracket.lower >= options.wanted_to;
    const std::string method =
        needs_no_bound ? "the checker" : confirm_bound(objective, bracket, second).text();
    return command.recheck ? method + command.recheck(second) : method;
  });
}

}  // namespace truce
