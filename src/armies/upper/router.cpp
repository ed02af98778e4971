#include "armies/upper/router.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "run/threads.hpp"

namespace truce::armies {

int Router::improve(int lower, int upper, const Run& run) {
  constexpr double spell_seconds = 0.05;
  constexpr int trial_rounds = 50;
  constexpr int most_rounds = 5000;
  constexpr double most_steps_to_compare = 1e7;  // in a round
  if (routings_.empty()) {
    const int army = std::ranges::max(goal_.at(std::max(1, lower)));
    const bool can_compare =
        1.0 * army_board_.size() * std::min(army_board_.size(), 3 * army) < most_steps_to_compare;
    std::set<int> reaches;
    for (const double times : can_compare ? std::vector{1.6, 2.0, 2.5, 3.2} : std::vector{2.2})
      reaches.insert(std::min(army_board_.size(), static_cast<int>(times * army) + 1));
    for (const int reach : reaches) routings_.push_back(std::make_unique<Routing>(army_board_, reach));
  }
  const Sizes target = goal_.at(routings_[0]->rounds() == 0 ? std::midpoint(lower + 1, upper) : upper);
  const int empty = std::max(1, army_board_.size() - std::accumulate(target.begin(), target.end(), 0));
  try {
    const int rounds = routings_.size() > 1 ? trial_rounds : most_rounds;
    in_parallel(run, routings_.size(), [&](std::size_t i, int) {
      const Budget spell;
      while (routings_[i]->rounds() < rounds && seconds_in(spell.used()) < spell_seconds)
        routings_[i]->add_round(empty);
    });
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the rounds that ended still count
  }
  for (const auto& routing : routings_) {
    const int lowered = routing->first_refuted(goal_, lower + 1, upper) - 1;
    if (lowered == upper) continue;
    bound_ = upper = lowered;
    evidence_ = routing->evidence();
  }
  const auto is_tried = [](const auto& routing) { return routing->rounds() >= trial_rounds; };
  if (!std::ranges::all_of(routings_, is_tried)) return upper;
  const auto slack = [&](const auto& routing) { return routing->slack(goal_.at(std::max(upper, 0))); };
  std::swap(routings_[0], *std::ranges::min_element(routings_, {}, slack));
  routings_.resize(1);
  is_spent_ =
      routings_[0]->rounds() >= most_rounds || slack(routings_[0]) > 1 + 10.0 / routings_[0]->rounds() + 0.02;
  return upper;
}

}  // namespace truce::armies
