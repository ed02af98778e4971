#include "count/planner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "truce/error.hpp"

namespace truce {
namespace {

struct NamedMethod {
  const char* name;
  Method* plan;
};

// Those whose estimates are quickest come first, since a plan that is cheap enough ends the asking.
constexpr NamedMethod methods[] = {
    {"binomial", plan_binomial}, {"rooks", plan_rooks},
    {"pairs", plan_pairs},       {"rook-board", plan_rook_board},
    {"queens", plan_queens},     {"boxes", plan_boxes},
    {"strip", plan_strip},       {"interpolation", plan_interpolation},
    {"sweep", plan_sweep},       {"search", plan_search},
    {"walk", plan_walk},         {"brute", plan_brute},
};

constexpr double cheap_enough = 3e-4;

// A plan that fits in memory beats any that does not.
double rank(const Cost& cost, const Run& run) {
  const double excess = cost.bytes / run.memory_limit();
  return excess > 1 ? std::max(cost.seconds, run.patience()) * excess : cost.seconds;
}

}  // namespace

Planner::Planner(std::string method, double repeats) : method_(std::move(method)), repeats_(repeats) {}

std::vector<std::string> Planner::method_names() {
  std::vector<std::string> names;
  for (const NamedMethod& method : methods) names.emplace_back(method.name);
  return names;
}

std::optional<Plan> Planner::plan(const Problem& problem, const Run& run) {
  if (method_.empty()) return cheapest(problem, run, {});
  std::vector<Method*> others;
  for (const NamedMethod& method : methods) {
    if (method.name != method_) others.push_back(method.plan);
  }
  std::optional<Plan> plan = cheapest(problem, run, others);
  if (!plan) throw InputError(fmt::format("--method {} does not apply to this question", method_));
  return plan;
}

Plan Planner::plan_part(const Problem& problem, const Run& run, const std::vector<Method*>& without) {
  const auto refuse = [](Run&) -> Tally { throw Halt{"no method reaches a board that this count rests on"}; };
  return cheapest(problem, run, without).value_or(Plan{{1e200}, refuse});
}

std::optional<Plan> Planner::cheapest(const Problem& problem, const Run& run,
                                      const std::vector<Method*>& without) {
  Request request(problem, *this, run);
  std::optional<Plan> best;
  for (const NamedMethod& method : methods) {
    if (request.to_beat <= cheap_enough) break;
    if (std::ranges::find(without, method.plan) != without.end()) continue;
    run.poll();
    std::optional<Plan> plan = method.plan(request);
    if (!plan || (best && rank(plan->cost, run) >= request.to_beat)) continue;
    plan->method = method.name;
    request.to_beat = rank(plan->cost, run);
    best = std::move(plan);
  }
  return best;
}

bool is_within_reach(const Cost& cost, const Run& run) {
  return cost.seconds <= run.patience() && cost.bytes <= run.memory_limit();
}

std::string family_key(const Problem& problem) {
  std::string key = fmt::format("{} {} {} {} {}", static_cast<int>(problem.want), problem.attacks.least,
                                problem.attacks.most, problem.xray, static_cast<int>(problem.board.wrap));
  for (const Symmetry symmetry : problem.symmetry.members())
    key += fmt::format("s{}", static_cast<int>(symmetry));
  for (std::size_t group = 0; group < problem.pieces.size(); ++group) {
    key += fmt::format(";{}", problem.want == Want::any ? -1 : problem.sizes[group]);
    for (const Move& move : problem.pieces[group].moves()) {
      key += fmt::format(" {},{},{}", move.down, move.across, move.range);
    }
  }
  return key;
}

}  // namespace truce
