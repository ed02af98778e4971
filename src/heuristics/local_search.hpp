// Local search for cheap solutions of any minimisation. It proves nothing. Several searches take turns, and
// those that have done best get the most work. Turns are planned a round ahead, so that threads can take
// them.
#pragma once

#include <functional>
#include <memory>

#include "heuristics/weighting.hpp"
#include "heuristics/windows.hpp"
#include "run/run.hpp"

namespace truce::heuristics {

/// A guess at the form of good solutions, such as that they are symmetric. The sites of a class are all used
/// or all unused, and a site in no class is unused.
using Ansatz = std::vector<std::vector<int>>;

struct Guesses {
  std::vector<Ansatz> forms;
  std::vector<Values> starts;  ///< values for the sites, which are thought to be near good solutions
};

class LocalSearch {
 public:
  /// The problem must outlive this object. The guesses are asked for only if the first turns leave work to
  /// do.
  LocalSearch(const pb::Minimisation& problem, std::function<Guesses()> guesses, Random random);

  /// The cheapest solution so far, if there is one.
  [[nodiscard]] const std::optional<Values>& best() const { return best_; }
  /// Takes a solution from elsewhere, if it is better.
  void offer(const Values& solution);

  /// Works for about this long, or until the best solution costs `enough`. It also returns if the run stops.
  void improve(long enough, Ticks work, const Run& run);

 private:
  struct Arm {
    Improver search;
    long cost;  // of its own best solution
    double share = 1;
    double most_behind = 10;        // it is never held to be further behind the best than this
    Ticks spent = 0;                // halved whenever it beats all the others
    std::vector<Ticks> turns{};     // the lengths of its turns in this round
    std::optional<Values> found{};  // its best solution in this round
  };

  void add_arms();
  Arm arm_for(Ansatz ansatz);
  Arm restarting_arm(bool uses_starts);
  Arm& next_arm();
  std::vector<Arm*> plan_round(Ticks work);
  void take_turns(Arm& arm, long enough) const;
  void collect();

  const pb::Minimisation& problem_;
  std::function<Guesses()> guesses_;
  Random random_;
  const Ticks shortest_turn_;
  std::optional<pb::Restrictor> restrictor_;
  std::vector<Values> starts_;
  std::vector<Arm> arms_;
  std::optional<Values> best_;
  long best_cost_;
  Ticks spent_ = 0;
};

}  // namespace truce::heuristics
