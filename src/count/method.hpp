// What a counting method is: a function that looks at a problem and, if it applies, offers a plan.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "model/problem.hpp"
#include "plan/cost.hpp"
#include "plan/method_names.hpp"
#include "run/run.hpp"

namespace truce {

class Planner;
struct SiteGraph;

/// A count that is ready to run. It owns all that it needs.
struct Plan {
  Cost cost;
  std::function<Tally(Run&)> count;
  MethodNames method{};  ///< filled in by the planner
};

/// What the planner shows each method.
class Planning {
 public:
  Planning(const Problem& asked, Planner& by, const Run& within) : problem(asked), planner(by), run(within) {}

  const Problem& problem;
  Planner& planner;
  const Run& run;
  double to_beat = std::numeric_limits<double>::infinity();  ///< the seconds of the best plan so far

  /// The problem's site graph, built once. Null if building it would hold up the planning.
  std::shared_ptr<const SiteGraph> sites();

 private:
  std::shared_ptr<const SiteGraph> sites_;
};

using Method = std::optional<Plan>(Planning&);

// Each is in the file of its name.
Method plan_binomial;
Method plan_rooks;
Method plan_pairs;
Method plan_rook_board;
Method plan_queens;
Method plan_boxes;
Method plan_removal;
Method plan_interpolation;
Method plan_strip;
Method plan_sweep;
Method plan_search;
Method plan_walk;
Method plan_brute;

/// A plan for a few operations on huge numbers, which can neither be polled nor fail to get their memory. The
/// count must own all that it uses.
Plan plan_arithmetic(Cost cost, std::function<Tally(Run&)> count);

/// The tally of a problem that wants `exactly` or `up_to`, from a count for each size.
Tally tally_by_size(const Problem& problem, long largest, const std::function<Integer(long)>& count);

}  // namespace truce
