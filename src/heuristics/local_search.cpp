#include "heuristics/local_search.hpp"

#include <algorithm>

#include "heuristics/annealing.hpp"
#include "run/run.hpp"

namespace truce::heuristics {

LocalSearch::LocalSearch(const pb::Minimisation& problem, std::function<Guesses()> guesses, Random random)
    : problem_(problem),
      guesses_(std::move(guesses)),
      random_(random),
      shortest_turn_(static_cast<Ticks>(
          100'000 + std::min(100 * problem.formula.length(), 3e7 + 10 * problem.formula.length()))),
      best_cost_(problem.objective.total() + 1) {
  const auto repair = std::make_shared<Repair>(problem_, Random(random_.next()));
  arms_.push_back({std::bind_front(&Repair::improve, repair), best_cost_});
}

void LocalSearch::offer(const Values& solution) {
  const ScopedLimits none(nullptr);
  const long cost = problem_.objective.cost_of(solution);
  if (cost <= best_cost_) std::tie(best_, best_cost_) = std::tie(solution, cost);
}

// The restriction is made at its first turn. It lacks the constraints on no class, so its solutions are
// tested.
LocalSearch::Arm LocalSearch::arm_for(Ansatz ansatz) {
  struct State {
    pb::Restriction restriction;
    Repair repair;
    long budget = restriction.problem.objective.total();
    State(pb::Restriction made, Random random)
        : restriction(std::move(made)), repair(restriction.problem, random) {}
  };
  const auto search = [this, ansatz = std::move(ansatz), state = std::shared_ptr<State>()](
                          long, long, Ticks work) mutable {
    const pb::PbFormula& formula = problem_.formula;
    Values values = formula.completed({});
    if (!state)
      state = std::make_shared<State>(restrictor_->restricted(ansatz, values), Random(random_.next()));
    const std::optional<Values> found =
        state->budget >= 0 ? state->repair.improve(state->budget, 0, work) : std::nullopt;
    if (!found) return found;
    const ScopedLimits none(nullptr);
    state->budget = state->restriction.problem.objective.cost_of(*found) - 1;
    state->restriction.apply(*found, values);
    values = formula.completed(std::move(values));
    return formula.is_solved_by(values) ? std::optional(values) : std::nullopt;
  };
  return {search, problem_.objective.total() + 1, hknob("ANSATZ", 0.5)};
}

// Each turn repairs the next start.
LocalSearch::Arm LocalSearch::arm_for(std::vector<Values> starts) {
  const auto search = [this, starts = std::move(starts), turns = std::size_t{0}](long budget, long enough,
                                                                                 Ticks work) mutable {
    Repair repair(problem_, Random(random_.next()));
    repair.start_from(starts[turns++ % starts.size()]);
    std::optional<Values> found = repair.improve(problem_.objective.total(), enough, work);
    const ScopedLimits none(nullptr);
    return found && problem_.objective.cost_of(*found) <= budget + 1 ? found : std::nullopt;
  };
  return {search, problem_.objective.total() + 1, hknob("TILE", 1)};
}

void LocalSearch::add_arms() {
  constexpr int fewest_sites_for_windows = 300;
  const long no_cost = problem_.objective.total() + 1;
  Guesses guesses = problem_.formula.confirms ? Guesses() : guesses_();
  if (!problem_.formula.confirms) restrictor_.emplace(problem_);
  const auto state = std::make_shared<Assignment>(problem_, false);
  if (!guesses.starts.empty()) arms_.push_back(arm_for(std::move(guesses.starts)));
  for (Ansatz& ansatz : guesses.forms) arms_.push_back(arm_for(std::move(ansatz)));
  arms_.push_back({[=, this](long budget, long enough, Ticks work) {
                     return anneal(*state, budget, enough, work, random_);
                   },
                   no_cost, hknob("SA", 0.5)});
  if (!restrictor_ || problem_.formula.site_count() < fewest_sites_for_windows) return;
  const auto windows = std::make_shared<Windows>(problem_, *restrictor_);
  const auto search = [=, this](long, long enough, Ticks work) {
    std::optional<Values> solution = best_;
    if (solution) windows->improve(*solution, enough, work, random_);
    return solution;
  };
  arms_.push_back({search, no_cost, hknob("LNS", 1)});
}

// An arm's share falls with the number of pieces, or typical charges, by which it is behind.
LocalSearch::Arm& LocalSearch::next_arm() {
  constexpr double most_behind = 4;
  const double unit = static_cast<double>(problem_.objective.total() + 1) /
                      static_cast<double>(problem_.objective.terms.size() + 1);
  return *std::ranges::min_element(arms_, {}, [&](const Arm& arm) {
    const double behind = std::min(most_behind, static_cast<double>(arm.cost - best_cost_) / unit);
    return static_cast<double>(arm.spent) * (1 + behind * behind) / arm.share;
  });
}

void LocalSearch::improve(long enough, Ticks work) try {
  for (const Ticks end = spent_ + work; spent_ < end && (!best_ || best_cost_ > enough);
       ScopedLimits::poll()) {
    if (arms_.size() == 1 && spent_ > 3 * shortest_turn_) add_arms();
    Arm& arm = next_arm();
    const Ticks turn = std::max(shortest_turn_, std::min(arm.spent / 3, work));
    arm.spent += turn;
    spent_ += turn;
    const std::optional<Values> found = arm.search(arm.cost - 1, enough, turn);
    if (!found) continue;
    offer(*found);
    const ScopedLimits none(nullptr);
    if (std::getenv("DBG") && problem_.objective.cost_of(*found) < arm.cost &&
        problem_.objective.cost_of(*found) <= best_cost_ + 1)
      fmt::print(stderr, "arm {}/{} cost {} at {:.3f} of {:.3f}\n", &arm - arms_.data(), arms_.size(),
                 problem_.objective.cost_of(*found), seconds_in(arm.spent), seconds_in(spent_));
    arm.cost = problem_.objective.cost_of(*found);
  }
} catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the best so far still counts
}

}  // namespace truce::heuristics
