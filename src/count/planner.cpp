#include "count/planner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "run/parts.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

struct NamedMethod {
  const char* name;
  Method* plan;
};

// Those whose estimates are quickest come first, since a plan that is cheap enough ends the asking.
constexpr NamedMethod methods[] = {
    {"binomial", plan_binomial},     {"rooks", plan_rooks},   {"pairs", plan_pairs},
    {"rook-board", plan_rook_board}, {"queens", plan_queens}, {"boxes", plan_boxes},
    {"removal", plan_removal},       {"strip", plan_strip},   {"interpolation", plan_interpolation},
    {"sweep", plan_sweep},           {"search", plan_search}, {"walk", plan_walk},
    {"brute", plan_brute},
};

// Asking every method takes a few milliseconds, which is worth more to a problem that is one of many.
constexpr double cheap_enough_alone = 3e-3;
constexpr double cheap_enough_among_many = 3e-4;

// A plan that fits in memory beats any that does not, except that the parts of a question must all plan
// alike.
double rank(const Cost& cost, const Run& run) {
  const double excess = cost.bytes / run.memory_limit();
  return excess > 1 && !run.is_divided() ? std::max(cost.seconds, run.patience()) * excess : cost.seconds;
}

std::vector<Method*> methods_named(const std::function<bool(const std::string&)>& wanted) {
  std::vector<Method*> found;
  for (const NamedMethod& method : methods) {
    if (wanted(method.name)) found.push_back(method.plan);
  }
  return found;
}

}  // namespace

Planner::Planner(std::string method, double repeats) : method_(std::move(method)), repeats_(repeats) {}

std::vector<std::string> Planner::method_names() {
  std::vector<std::string> names;
  for (const NamedMethod& method : methods) names.emplace_back(method.name);
  return names;
}

std::optional<Plan> Planner::plan(const Problem& problem, const Run& run) {
  if (!doubted_.empty()) return second_opinion(problem, run);
  if (method_.empty()) {
    const Choice choice = choose(problem, run, {});
    // The parts of a question must all use one method.
    if (!choice.plan || run.is_divided() || run.is_merging()) return choice.plan;
    const auto count = [this, problem, choice](Run& active) {
      return count_or_give_way(problem, choice, active);
    };
    return Plan{choice.plan->cost, count, choice.plan->method};
  }
  std::optional<Plan> plan =
      cheapest(problem, run, methods_named([&](const auto& name) { return name != method_; }));
  if (!plan) throw InputError(fmt::format("--method {} does not apply to this question", method_));
  return plan;
}

Plan Planner::plan_part(const Problem& problem, const Run& run, const std::vector<Method*>& without) {
  const auto refuse = [](Run&) -> Tally { throw Halt{"no method reaches a board that this count rests on"}; };
  Plan plan = cheapest(problem, run, without).value_or(Plan{{1e200}, refuse});
  plan.count = [count = std::move(plan.count)](Run& active) {
    Run whole(active, Run::Role::whole);
    return count(whole);
  };
  return plan;
}

// Another method is worth twenty times the wait.
std::optional<Plan> Planner::second_opinion(const Problem& problem, const Run& run) {
  const auto is_doubted = [&](const std::string& name) {
    return ("+" + doubted_ + "+").find("+" + name + "+") != std::string::npos;
  };
  const std::vector<Method*> trusted = methods_named(std::not_fn(is_doubted));
  std::optional<Plan> other = cheapest(problem, run, methods_named(is_doubted));
  if (other && !is_within_reach(other->cost, run)) other.reset();
  if (other && other->cost.seconds < 10) return other;
  std::optional<Plan> same = cheapest(problem.reoriented(), run, trusted);
  if (!same) same = cheapest(problem, run, trusted);
  if (!same || (other && other->cost.seconds < 20 * same->cost.seconds)) return other;
  same->method += " rearranged";
  return same;
}

Planner::Choice Planner::choose(const Problem& problem, const Run& run, const std::vector<Method*>& without,
                                const Overruns& overruns) {
  Planning planning(problem, *this, run);
  const bool is_first = !std::exchange(has_planned_, true);
  Choice choice{{}, std::numeric_limits<double>::infinity()};
  std::optional<Plan>& best = choice.plan;
  for (const NamedMethod& method : methods) {
    if (planning.to_beat <= (is_first && repeats_ <= 1 ? cheap_enough_alone : cheap_enough_among_many)) {
      choice.rival_seconds.reset();
      break;
    }
    if (std::ranges::find(without, method.plan) != without.end()) continue;
    run.poll();
    std::optional<Plan> plan = method.plan(planning);
    if (!plan) continue;
    plan->method = method.name;
    if (overruns.contains(method.name))
      plan->cost.seconds = std::max(plan->cost.seconds, overruns.at(method.name));
    if (!best || rank(plan->cost, run) < planning.to_beat) {
      planning.to_beat = rank(plan->cost, run);
      std::swap(best, plan);
    }
    if (plan && is_within_reach(plan->cost, run))
      choice.rival_seconds = std::min(*choice.rival_seconds, plan->cost.seconds);
  }
  if (!best || run.ledger() == nullptr) return choice;
  best->count = [count = std::move(best->count), job = Fingerprint("count", identity_of(problem))](
                    Run& active) { return remembered(active, job, [&] { return count(active); }); };
  return choice;
}

// A method is given up only once it has taken twice as long as its rival would, and its estimate is then
// raised fourfold. So the time lost is a bounded multiple of the time that the last method takes.
Tally Planner::count_or_give_way(const Problem& problem, Choice choice, Run& run) {
  constexpr double least_seconds = 0.05;
  constexpr double worst_error = 8;  // of an estimate that is not wrong in kind
  for (Overruns overruns;; choice = choose(problem, run, {}, overruns)) {
    const Plan& plan = *choice.plan;
    const double seconds =
        std::max(least_seconds + worst_error * plan.cost.seconds, 2 * choice.rival_seconds.value_or(0));
    if (!overruns.empty()) run.begin(plan.method);
    if (Tally tally; finishes_within(seconds, run, [&](Run& own) { tally = plan.count(own); })) {
      finishers_.insert(plan.method);
      return tally;
    }
    overruns[plan.method] = 4 * seconds;
    has_given_way_ = true;
  }
}

std::optional<std::string> Planner::take_finishers() {
  const std::string names = fmt::format("{}", fmt::join(std::exchange(finishers_, {}), "+"));
  return std::exchange(has_given_way_, false) ? std::optional(names) : std::nullopt;
}

bool is_within_reach(const Cost& cost, const Run& run) {
  return cost.seconds <= run.patience() && cost.bytes <= run.memory_limit();
}

}  // namespace truce
