#include "heuristics/local_search.hpp"

#include <algorithm>
#include <numeric>

#include "base/sort_by.hpp"
#include "heuristics/annealing.hpp"
#include "heuristics/packing.hpp"
#include "run/threads.hpp"

namespace truce::heuristics {

LocalSearch::LocalSearch(const pb::Minimisation& problem, std::function<Guesses()> guesses, Random random)
    : problem_(problem),
      guesses_(std::move(guesses)),
      random_(random),
      shortest_turn_(static_cast<Ticks>(
          100'000 + std::min(100 * problem.formula.length(), 3e7 + 10 * problem.formula.length()))),
      best_cost_(problem.objective.total() + 1) {
  // This arm is slow to start on a large board, and often wins in the end.
  arms_.push_back({.search = weighting_search(problem_, Random(random_.next())),
                   .cost = best_cost_,
                   .share = 2,
                   .most_behind = 1});
}

void LocalSearch::offer(const Values& solution) {
  const ScopedLimits none(nullptr);
  const long cost = problem_.objective.cost_of(solution);
  if (cost <= best_cost_) std::tie(best_, best_cost_) = std::tie(solution, cost);
}

// The restriction is made at its first turn. It lacks the constraints on no class, so its solutions are
// tested. Its search begins again when it has long been stuck, from one of the starts if there are any.
LocalSearch::Arm LocalSearch::arm_for(Ansatz ansatz) {
  struct State {
    pb::Restriction restriction;
    Improver improve{};
    long budget = 0;
    Ticks spent = 0;       // since the search began
    Ticks successful = 0;  // the part of that up to its last solution
  };
  const auto search = [this, ansatz = std::move(ansatz), state = std::shared_ptr<State>(),
                       random = Random(random_.next())](long budget, long, Ticks work) mutable {
    const pb::PbFormula& formula = problem_.formula;
    Values values = formula.completed({});
    if (!state) state = std::make_shared<State>(State{restrictor_->restricted(ansatz, values)});
    const pb::Minimisation& own = state->restriction.problem;
    if (!state->improve || state->budget < 0 || state->spent > 2 * state->successful + 20 * shortest_turn_) {
      const Values start =
          starts_.empty() ? Values() : state->restriction.values_from(starts_[random.pick(starts_.size())]);
      state->improve = weighting_search(own, Random(random.next()), starts_.empty() ? nullptr : &start);
      std::tie(state->budget, state->spent, state->successful) = std::tuple(own.objective.total(), 0, 0);
    }
    std::optional<Values> found = state->improve(state->budget, 0, work);
    state->spent += work;
    if (!found) return found;
    const ScopedLimits none(nullptr);
    state->successful = state->spent;
    state->budget = own.objective.cost_of(*found) - 1;
    state->restriction.apply(*found, values);
    values = formula.completed(std::move(values));
    return problem_.objective.cost_of(values) <= budget && formula.is_solved_by(values)
               ? std::optional(values)
               : std::nullopt;
  };
  return {search, problem_.objective.total() + 1, 1};
}

// Each turn repairs the next start, or else the best solution.
LocalSearch::Arm LocalSearch::restarting_arm(bool uses_starts) {
  const auto search = [this, uses_starts, turns = std::size_t{0}, random = Random(random_.next())](
                          long budget, long enough, Ticks work) mutable {
    const Values* start = uses_starts ? &starts_[turns++ % starts_.size()] : best_ ? &*best_ : nullptr;
    std::optional<Values> found =
        weighting_search(problem_, Random(random.next()), start)(problem_.objective.total(), enough, work);
    const ScopedLimits none(nullptr);
    return found && problem_.objective.cost_of(*found) <= budget + 1 ? found : std::nullopt;
  };
  return {search, problem_.objective.total() + 1, 0.4};
}

void LocalSearch::add_arms() {
  constexpr int fewest_sites_for_windows = 300;
  const long no_cost = problem_.objective.total() + 1;
  Guesses guesses = problem_.formula.confirms ? Guesses() : guesses_();
  if (!problem_.formula.confirms) restrictor_.emplace(problem_);
  starts_ = std::move(guesses.starts);
  if (!starts_.empty()) arms_.push_back(restarting_arm(true));
  sort_by(guesses.forms, &Ansatz::size);
  for (Ansatz& ansatz : guesses.forms) arms_.push_back(arm_for(std::move(ansatz)));
  arms_.push_back(restarting_arm(false));
  const auto cool = [this, state = std::shared_ptr<Assignment>(), random = Random(random_.next())](
                        long budget, long enough, Ticks work) mutable {
    if (!state) state = std::make_shared<Assignment>(problem_, false);
    return anneal(*state, budget, enough, work, random);
  };
  arms_.push_back({cool, no_cost, problem_.formula.definitions.empty() ? 0.2 : 1});
  if (!resisting_constraints(problem_).empty()) {
    const auto packing = std::make_shared<Packing>(problem_, Random(random_.next()));
    arms_.push_back({.search = std::bind_front(&Packing::improve, packing),
                     .cost = no_cost,
                     .share = 10,
                     .most_behind = 0});
  }
  if (!restrictor_ || problem_.formula.site_count() < fewest_sites_for_windows) return;
  const auto windows = std::make_shared<Windows>(problem_, *restrictor_);
  const auto search = [this, windows, random = Random(random_.next())](long, long enough,
                                                                       Ticks work) mutable {
    std::optional<Values> solution = best_;
    if (solution) windows->improve(*solution, enough, work, random);
    return solution;
  };
  arms_.push_back({search, no_cost, 0.15});
}

// An arm's share falls with the number of pieces, or typical charges, by which it is behind.
LocalSearch::Arm& LocalSearch::next_arm() {
  const double unit = problem_.objective.typical_charge();
  return *std::ranges::min_element(arms_, {}, [&](const Arm& arm) {
    const double behind = std::min(arm.most_behind, static_cast<double>(arm.cost - best_cost_) / unit);
    return static_cast<double>(arm.spent) * (1 + behind) / arm.share;
  });
}

// A round is at most a quarter of the work so far. An arm's first turn may use the restrictor, which only one
// thread can do at a time, so a round is a single turn until every arm has had one.
std::vector<LocalSearch::Arm*> LocalSearch::plan_round(Ticks work) {
  const bool has_newcomers = std::ranges::any_of(arms_, [](const Arm& arm) { return arm.spent == 0; });
  std::vector<Arm*> playing;
  for (const Ticks end = spent_ + std::min(work, spent_ / 4);
       playing.empty() || (spent_ < end && !has_newcomers);) {
    Arm& arm = next_arm();
    if (arm.turns.empty()) playing.push_back(&arm);
    const Ticks turn = arm.turns.emplace_back(std::max(shortest_turn_, std::min(arm.spent, work) / 8));
    arm.spent += turn;
    spent_ += turn;
  }
  sort_down_by(playing, [](const Arm* arm) { return std::reduce(arm->turns.begin(), arm->turns.end()); });
  return playing;
}

void LocalSearch::take_turns(Arm& arm, long enough) const {
  long cost = arm.cost;
  for (const Ticks turn : arm.turns) {
    if (std::optional<Values> found = arm.search(cost - 1, enough, turn)) {
      const ScopedLimits none(nullptr);
      cost = problem_.objective.cost_of(arm.found.emplace(std::move(*found)));
      if (cost <= enough) return;
    }
  }
}

void LocalSearch::collect() {
  const ScopedLimits none(nullptr);
  for (Arm& arm : arms_) {
    arm.turns.clear();
    const std::optional<Values> found = std::exchange(arm.found, std::nullopt);
    if (!found) continue;
    const long cost = problem_.objective.cost_of(*found);
    if (cost < best_cost_) arm.spent /= 2;  // a success earns more turns
    offer(*found);
    arm.cost = cost;
  }
}

void LocalSearch::improve(long enough, Ticks work, const Run& run) try {
  for (const Ticks end = spent_ + work; spent_ < end && (!best_ || best_cost_ > enough); run.poll()) {
    if (arms_.size() == 1 && spent_ >= std::min(3 * shortest_turn_, ticks_in(0.1))) add_arms();
    const std::vector<Arm*> playing = plan_round(end - spent_);
    in_one_round(run, playing.size(), [&](std::size_t i) { take_turns(*playing[i], enough); });
    collect();
  }
} catch (const Halt&) {
  collect();
}

}  // namespace truce::heuristics
