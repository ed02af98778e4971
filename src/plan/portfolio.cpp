#include "plan/portfolio.hpp"

#include <utility>

namespace truce {
namespace {

constexpr double share_for_trials = 0.05;  // of the leader's estimate, for all of them together
constexpr double shortest_trial = 1e-3;    // seconds; a method would not finish setting up in less
constexpr double first_trial = 0.7;        // at most; each later one is four times as long
constexpr double longest_trial = 60;
// A guess of this many times the leader's estimate gets only a first trial.
constexpr double far_fetched = 1e5;

constexpr double worst_error = 6;       // the factor by which a fair estimate may be too low
constexpr double worst_guess = 100;     // the factor by which a guess is seldom too high
constexpr double least_budget = 0.05;   // seconds
constexpr double cheap_to_repeat = 10;  // seconds of the leader that may be lost to ask for offers again

// A sweep whose states are guessed to fill a petabyte will not finish in a trial.
bool deserves_a_trial(const Bid& bid) {
  return bid.cost.is_guess && bid.cost.bytes < 1e15;
}

}  // namespace

std::string_view name_of_method(std::string_view label) {
  constexpr std::string_view general = "general-";
  return label.starts_with(general) ? label.substr(general.size()) : label;
}

MethodFilter only(const std::string& forced) {
  return [forced](std::string_view label) {
    return forced.empty() || label == forced || name_of_method(label) == forced;
  };
}

double Portfolio::rank_of(const Cost& cost, const Run& run) {
  const double excess = cost.bytes / run.memory_limit();
  return excess > 1 && !run.is_divided() ? std::max(cost.seconds, run.max_estimate()) * excess : cost.seconds;
}

double Portfolio::correction_of(std::string_view label) const {
  const auto found = corrections_.find(label);
  return found != corrections_.end() ? found->second : 1;
}

void Portfolio::correct(const Bid& bid, double seconds) {
  constexpr double least_estimate = 1e-4;
  corrections_[bid.label] = correction_of(bid.label) * seconds / std::max(least_estimate, bid.cost.seconds);
}

// A leader whose estimate is a guess gets a trial too, or the other trials might far outlast it.
std::optional<std::size_t> Portfolio::run_trials(const std::vector<Bid>& bids, const Run& run,
                                                 const Work& work) {
  std::vector<std::size_t> entrants;
  for (std::size_t i = 0; i < bids.size(); ++i) {
    if (deserves_a_trial(bids[i])) entrants.push_back(i);
  }
  if (entrants.empty() || (entrants.back() == 0 && !bids[0].is_hopeless)) return std::nullopt;
  const double most = std::min(run.time_limit(), seconds_in(Budget::left()));
  const double longest =
      bids[0].is_hopeless ? std::min(first_trial, share_for_trials * most)
                          : std::min(longest_trial, share_for_trials * std::min(bids[0].cost.seconds, most) /
                                                        static_cast<double>(entrants.size()));
  double seconds = longest;
  while (seconds > first_trial) seconds /= 4;
  for (; seconds >= shortest_trial && seconds <= longest; seconds *= 4) {
    for (const std::size_t i : std::exchange(entrants, {})) {
      try {
        Run trial(run, Run::Role::trial);
        const ScopedLimits limits(&trial);
        if (finishes_within(seconds, trial, [&] { work(i, trial); })) {
          correct(bids[i], std::min(seconds, bids[i].cost.seconds));
          return i;
        }
        if (4 * seconds <= first_trial || bids[i].cost.seconds < far_fetched * bids[0].cost.seconds)
          entrants.push_back(i);
      } catch (const Halt&) {  // it needs too much memory, unless the whole run has stopped
        run.poll();
      }
    }
  }
  return std::nullopt;
}

// A long budget is worth having only if the leader could lose its place: to a guess, or to an offer that is
// not much dearer. A short one also serves the methods that did not think it worth making an offer.
double Portfolio::budget_of_leader(const std::vector<Bid>& bids) const {
  const double fair = least_budget + worst_error * bids[0].cost.seconds;
  const double rival = bids.size() > 1 ? bids[1].cost.seconds : 0;
  const bool has_rival = bids.size() > 1 && !bids[1].is_hopeless;
  const bool has_overrun = correction_of(bids[0].label) > 1;
  if (has_rival && has_overrun && 2 * rival < fair) return least_budget + 2 * rival;
  if (fair <= cheap_to_repeat || std::any_of(bids.begin() + 1, bids.end(), deserves_a_trial))
    return std::max(fair, std::min(cheap_to_repeat, rival / worst_guess));
  return has_rival ? std::max(fair, 2 * rival) : std::numeric_limits<double>::infinity();
}

// The leader's new estimate is twice the budget that it spent, so the time that is lost is a bounded multiple
// of the time that the last method takes.
bool Portfolio::run_leader(const std::vector<Bid>& bids, Run& run, const Work& work, double outsider) {
  if (bids.empty() || bids[0].is_hopeless) return false;
  const double seconds =
      std::min(budget_of_leader(bids), least_budget + 2 * std::max(outsider, bids[0].cost.seconds));
  if (finishes_within(seconds, run, [&] { work(0, run); })) return true;
  correct(bids[0], 2 * seconds);
  return false;
}

}  // namespace truce
