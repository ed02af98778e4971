#include "heuristics/annealing.hpp"

#include <cmath>

#include "run/run.hpp"

namespace truce::heuristics {
namespace {

long wide_deficit(const Assignment& state) {
  long deficit = 0;
  for (const Assignment::Wide& wide : state.wide()) deficit += std::max(0L, wide.deficit);
  return deficit;
}

// A step adds a piece, takes one off, or does both. It does both if the first breaks a wide constraint.
void take_step(Assignment& state, std::vector<int>& flipped, Random& random) {
  constexpr int most_tries = 20;
  const bool removes =
      state.sites_that_are(false).empty() || (!state.sites_that_are(true).empty() && random.pick(2) == 0);
  state.flip(flipped.emplace_back(state.sites_that_are(removes).any(random)));
  const Assignment::Wide* wide = state.violated_wide();
  if (wide == nullptr && random.pick(2) == 0) return;
  for (int tries = 0; tries < most_tries; ++tries) {
    const bool is_used =
        wide == nullptr ? !removes : wide->wants_fewer && (!wide->wants_more || random.pick(2) == 0);
    if (state.sites_that_are(is_used).empty()) return;
    const int site = state.sites_that_are(is_used).any(random);
    if (site != flipped[0] && (wide == nullptr || (is_used ? wide->gains[site] < 0 : wide->gains[site] > 0)))
      return state.flip(flipped.emplace_back(site));
  }
}

}  // namespace

std::optional<Values> anneal(Assignment& state, long budget, long enough, Ticks work, Random& random) {
  constexpr int stages = 20;
  const double unit = state.problem.objective.typical_charge();
  const double price = unit * 0.4 * std::exp2(2 * random.share());
  const double hottest = unit * 0.2 * std::exp2(2.5 * random.share());
  const auto energy = [&] {
    return static_cast<double>(state.cost()) +
           price * static_cast<double>(state.violation() + 4 * wide_deficit(state));
  };
  std::optional<Values> best;
  if (state.problem.formula.sites.empty()) return best;
  std::vector<int> flipped;
  try {
    for (int stage = 0; stage < stages; ++stage) {
      const double temperature = hottest * (1 - 0.8 * stage / stages);
      for (std::size_t spent = 0; spent < work / stages; flipped.clear()) {
        const double before = energy();
        take_step(state, flipped, random);
        if (const double rise = energy() - before;
            rise > 0 && random.share() >= std::exp(-rise / temperature)) {
          for (const int site : flipped) state.flip(site);
        } else if (state.cost() <= budget && state.violation() + wide_deficit(state) == 0 &&
                   state.confirm()) {
          best = state.values();
          budget = state.cost() - 1;
          if (budget < enough) return best;
        }
        const std::size_t step = 30 + state.take_work();
        spent += step;
        tick(step);
      }
    }
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the best so far still counts
  }
  return best;
}

}  // namespace truce::heuristics
