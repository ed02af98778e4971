#include "optimise/optimise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "run/parts.hpp"
#include "run/work_log.hpp"
#include "truce/error.hpp"

namespace truce {
namespace {

// A proof here is a run of the exact methods on the next size up. Local search comes first, for a small share
// of the work that the proof is expected to take.
//
// A proof may be too long for the time limit. That is judged from the limit and the work done, and never from
// the clock, which only ends the search. The work then goes in epochs, each as long as all the earlier ones
// together. Most of an epoch goes to local search and to cheaper upper bounds (`relax`). The rest goes to
// ruling out a larger size, which is easier, or else to the proof itself. A quick machine gets through more
// epochs, and so may come to one that is long enough for the proof.
constexpr double share_before_a_proof = 0.04;
constexpr double longest_before_a_proof = 600;  // seconds
constexpr double share_without_a_proof = 0.7;
constexpr double share_for_relaxing = 0.35;
constexpr double share_for_planning = 0.05;
constexpr double first_epoch = 0.5;    // times the limit
constexpr double longest_proof = 1.5;  // times the limit, as most machines are quicker than the nominal one
constexpr double worst_overrun = 10;   // times the estimate of a proof

class Optimiser {
 public:
  Optimiser(Objective& objective, Run& run)
      : objective_(objective),
        options_(objective.options),
        run_(run),
        work_log_(options_.is_the_answer ? run.work_log() : nullptr),
        key_(work_log_ != nullptr ? key_of(run, objective.job()) : ""),
        bounds_(first_bounds()),
        limit_(std::min(run.time_limit(), seconds_in(Budget::left()))),
        epoch_end_(first_epoch * limit_) {}

  SearchBounds solve() && {
    until_stopped([&] { objective_.start(bounds_, run_); });
    for (const std::string& note : work_log_ != nullptr ? work_log_->notes(key_) : std::vector<std::string>())
      merge_saved(note);
    until_stopped([&] { narrow(); });
    if (options_.is_the_answer && run_.is_late() && !bounds_.is_closed()) {
      without_time_limit(run_, [&](const Run& untimed) {
        until_stopped([&] { objective_.apply_closed_forms(bounds_, untimed); });
      });
    }
    if (bounds_.lower > bounds_.upper.size)
      throw InternalError("a placement exceeds the bound from " + bounds_.upper.source);
    return std::move(bounds_);
  }

 private:
  struct Proof {
    long size;
    DecisionPlans plans;

    [[nodiscard]] double seconds() const {
      return plans.has_leader() ? plans.bids[0].cost.seconds : std::numeric_limits<double>::infinity();
    }
  };

  [[nodiscard]] SearchBounds first_bounds() const {
    if (!options_.is_the_answer) return objective_.first_bounds();
    return without_time_limit(run_, [&](const Run&) { return objective_.first_bounds(); });
  }

  [[nodiscard]] double work() const { return seconds_in(work_.used()); }

  // After a stop, the bounds so far are the answer.
  void until_stopped(const std::function<void()>& work) {
    try {
      work();
    } catch (const Halt&) {
      if (work_log_ != nullptr && run_.is_late()) work_log_->mark(key_);
    }
    objective_.collect(bounds_);
  }

  // Merges the bounds that were saved in a checkpoint, or in the file of one `--part`.
  void merge_saved(const std::string& note) {
    SearchBounds other = SearchBounds::parse(note, bounds_.best.groups.size(), objective_.squares);
    bounds_.tighten(other.upper);
    bounds_.passes = std::max(bounds_.passes, other.passes);
    bounds_.searched_micros = std::max(bounds_.searched_micros, other.searched_micros);
    bounds_.is_ahead = bounds_.is_ahead || other.is_ahead;
    objective_.offer(bounds_, std::move(other.best));
  }

  void narrow() {
    std::pair reported(-1L, -1L);
    // The work log marks a problem that has used up its time limit, so that a table which is resumed does not
    // spend that time on it again.
    while (!bounds_.settles(options_.wanted_from, options_.wanted_to) &&
           !(work_log_ != nullptr && work_log_->is_marked(key_))) {
      const std::pair bounds(bounds_.lower, bounds_.upper.size);
      if (std::exchange(reported, bounds) != bounds && options_.on_bounds) options_.on_bounds(bounds_);
      step();
      objective_.collect(bounds_);
      if (work_log_ != nullptr) work_log_->note(key_, bounds_.text());
    }
  }

  void step() {
    run_.poll();
    const bool can_search = objective_.can_search(bounds_);
    if (bounds_.passes == 0 && can_search) return objective_.search(bounds_, run_);
    if (objective_.planning_seconds() > 0 && !run_.is_divided() && warm_up(can_search)) return;
    const long size = std::max(bounds_.lower + 1, options_.wanted_from);
    if (!next_ || planned_from_ != size || next_->size > bounds_.upper.size) {
      if (can_search && !run_.is_divided() && next_ && next_->seconds() > 10 * work() &&
          planned_seconds_ > share_for_planning * work())
        return is_nearly_proved() ? relax() : objective_.search(bounds_, run_);
      next_ = plan_next(planned_from_ = size);
    }
    if (!next_ && !can_search && !objective_.can_relax()) {
      if (options_.method.empty() || bounds_.passes > 0) throw Halt{"no method applies"};
      throw InputError(fmt::format("--method {} does not apply to this question", options_.method));
    }
    // The processes that share a question by `--part` must all try the same size, whatever their limits.
    const double affordable = std::max(longest_proof * limit_, epoch_end_) - work();
    if (objective_.can_relax() &&
        prefers_relaxing(std::min(affordable, next_ ? next_->seconds() : affordable), can_search))
      return relax();
    if (!next_ || !next_->plans.has_leader() || !(run_.is_divided() || next_->seconds() < affordable))
      return step_without_a_proof(can_search);
    const double share = std::min(longest_before_a_proof, share_before_a_proof * next_->seconds());
    if (can_search && bounds_.searched_seconds() < share) return objective_.search(bounds_, run_);
    // If the proof overruns the limit, then the cheaper bound is the answer.
    const bool may_overrun = !run_.is_divided() && worst_overrun * next_->seconds() > limit_;
    if (may_overrun && objective_.can_relax() && relaxed_seconds_ < share) return relax();
    prove(*next_);
  }

  [[nodiscard]] bool is_nearly_proved() const {
    return objective_.can_relax() && objective_.seconds_to_relax() < 3 * work();
  }

  // The methods that need no plan go first, and keep a share of the work. Returns whether one had a turn.
  bool warm_up(bool can_search) {
    constexpr double least_share = 0.15;
    constexpr double shortest = 5e-3;
    const double search_share = is_nearly_proved() ? share_before_a_proof : least_share;
    const double least = shortest + 3 * std::max(objective_.planning_seconds(), planned_seconds_ / 2);
    const double owed = std::min(objective_.seconds_owed_to_search(), work() / 2 - 10 * shortest);
    const bool should_search =
        can_search && bounds_.searched_seconds() < std::max({least / 2, search_share * work(), owed});
    const bool should_relax =
        objective_.can_relax() && relaxed_seconds_ < std::max(least, least_share * work());
    if (should_relax && (!should_search || relaxed_seconds_ + objective_.planning_seconds() / 4 <
                                               2 * bounds_.searched_seconds()))
      relax();
    else if (should_search)
      objective_.search(bounds_, run_);
    return should_relax || should_search;
  }

  // Its guesses are often far too high, so it gets a share of its rival's time even if it seems the slower.
  [[nodiscard]] bool prefers_relaxing(double rival, bool can_search) const {
    constexpr double worst_guess = 1e4;
    constexpr double share_in_doubt = 0.3;
    constexpr double most_share = 2;
    const double seconds = objective_.seconds_to_relax();
    return (!next_ && !can_search) ||
           (seconds < worst_guess * rival &&
            relaxed_seconds_ <
                (seconds < rival ? std::min(most_share, rival / seconds) : share_in_doubt) * rival);
  }

  // Once branch and cut stops taking turns, it makes an offer like the other methods.
  void relax() {
    const double start = work();
    const bool took_turns = std::isfinite(objective_.seconds_to_relax());
    objective_.relax(bounds_, run_);
    if (took_turns && !std::isfinite(objective_.seconds_to_relax())) next_.reset();
    relaxed_seconds_ += work() - start;
  }

  void step_without_a_proof(bool can_search) {
    if (!run_.is_divided() && objective_.can_relax() && relaxed_seconds_ < share_for_relaxing * work())
      return relax();
    if (can_search && (!next_ || work() < share_without_a_proof * epoch_end_))
      return objective_.search(bounds_, run_);
    if (const std::optional<Proof> easier = plan_easier(next_->size)) return prove(*easier);
    const std::pair bounds(bounds_.lower, bounds_.upper.size);
    const bool has_leader = next_->plans.has_leader();
    finishes_within(can_search ? epoch_end_ - work() : std::numeric_limits<double>::infinity(), run_,
                    [&] { prove(*next_); });
    if (bounds != std::pair(bounds_.lower, bounds_.upper.size)) return;
    if (!has_leader && !can_search) throw Halt{"no exact method is within reach"};
    epoch_end_ = 2 * std::max(epoch_end_, work());
  }

  std::optional<Proof> plan(long size) {
    const double start = work();
    DecisionPlans plans = objective_.plans_for(bounds_, size, only(options_.method), run_);
    planned_seconds_ += work() - start;
    return plans.empty() ? std::nullopt : std::optional(Proof{size, std::move(plans)});
  }

  std::optional<Proof> plan_next(long size) {
    constexpr double quick_seconds = 0.02;
    constexpr double far_cheaper = 4;
    constexpr int most_halvings = 8;
    std::optional<Proof> proof = plan(size);
    for (int i = 0; objective_.closes_from_above() && i < most_halvings && size < bounds_.upper.size; ++i) {
      if (proof && proof->seconds() < quick_seconds + 4 * objective_.planning_seconds()) break;
      if (!run_.is_divided() && planned_seconds_ > 2 * share_for_planning * work()) break;
      std::optional<Proof> higher = plan(size = std::midpoint(bounds_.upper.size, size));
      if (higher && (!proof || far_cheaper * higher->seconds() < proof->seconds())) proof = std::move(higher);
    }
    return proof;
  }

  // Plans a proof for the least size above `too_hard` that can be decided in a third of what is left of the
  // epoch.
  std::optional<Proof> plan_easier(long too_hard) {
    std::optional<Proof> found;
    for (long easy = bounds_.upper.size + 1; easy - too_hard > 1;) {
      run_.poll();
      if (objective_.planning_seconds() > 0 && planned_seconds_ > 2 * share_for_planning * work()) break;
      std::optional<Proof> proof = plan(std::midpoint(too_hard, easy));
      if (!proof) break;
      const bool is_easy = proof->seconds() < (epoch_end_ - work()) / 3;
      (is_easy ? easy : too_hard) = proof->size;
      if (is_easy) found = std::move(proof);
    }
    return found;
  }

  // One round of the portfolio. If no method finishes, the proof is planned again with the new estimates.
  void prove(const Proof& proof) {
    assert(bounds_.lower < proof.size && proof.size <= bounds_.upper.size);
    std::optional<GroupSquares> groups;
    const DecisionPlan* chosen = nullptr;
    const double outsider =
        objective_.can_relax() ? objective_.seconds_to_relax() : std::numeric_limits<double>::infinity();
    const auto decide = [&](std::size_t i, Run& own) {
      chosen = &proof.plans.offers[i];
      objective_.announce(fmt::format("{} on {}", chosen->method.text(), objective_.value_at(proof.size)),
                          bounds_, own);
      if (!options_.certifies || !options_.certifies(proof.size, *chosen, own)) groups = chosen->decide(own);
    };
    if (!options_.method.empty() || run_.is_divided() || run_.is_merging()) {
      // Once one process of a `--part` run has found a placement in its share of the work, the others are
      // still at work on a size that it has passed. So from then on it does the whole of each proof itself.
      if (!proof.plans.has_leader()) return;
      Run whole(run_, Run::Role::whole);
      decide(0, bounds_.is_ahead ? whole : run_);
    } else if (!objective_.portfolio.run_trials(proof.plans.bids, run_, decide) &&
               !objective_.portfolio.run_leader(proof.plans.bids, run_, decide, outsider)) {
      return next_.reset();
    }
    const std::string method = chosen->method.text();
    if (!groups) {
      bounds_.upper = {proof.size - 1, method};
      return;
    }
    if (objective_.size_of(*groups) < proof.size) throw InternalError(method + " gave too few pieces");
    objective_.offer(bounds_, {std::move(*groups), method});
    if (chosen->finds_the_best) bounds_.tighten({bounds_.lower, method});
    bounds_.is_ahead = run_.is_divided();
  }

  Objective& objective_;
  const SearchOptions& options_;
  Run& run_;
  WorkLog* work_log_;
  std::string key_;
  SearchBounds bounds_;
  std::optional<Proof> next_;
  long planned_from_ = -1;  // the least size that was open when `next_` was planned
  // These are in nominal seconds.
  double limit_;
  double epoch_end_;
  double relaxed_seconds_ = 0;
  double planned_seconds_ = 0;
  Budget work_;
};

}  // namespace

Bounds Objective::bounds_of(const SearchBounds& bounds) const {
  return {bounds.lower, bounds.upper.size, bounds.best.source, bounds.upper.source};
}

std::string Objective::words_for(const SearchBounds& bounds) const {
  return fmt::format("at least {}, at most {}", std::max(0L, bounds.lower), bounds.upper.size);
}

void Objective::announce(const std::string& activity, const SearchBounds& bounds, Run& run) const {
  run.begin(words_for(bounds) + "; " + activity);
  run.report(std::nullopt);
}

SearchBounds optimise(Objective& objective, Run& run) {
  const ScopedLimits limits(&run);
  return Optimiser(objective, run).solve();
}

std::pair<std::string, std::vector<Bid>> first_offers(Objective& objective, Run& run) {
  const SearchOptions& options = objective.options;
  SearchBounds bounds = objective.first_bounds();
  const auto is_settled = [&] { return bounds.settles(options.wanted_from, options.wanted_to); };
  objective.start(bounds, run);
  objective.collect(bounds);
  if (!is_settled() && bounds.passes == 0 && objective.can_search(bounds)) objective.search(bounds, run);
  objective.collect(bounds);
  if (is_settled()) return {"settled without an exact method", {}};
  const long size = std::max(bounds.lower + 1, options.wanted_from);
  return {fmt::format("{}; deciding {}", objective.words_for(bounds), objective.value_at(size)),
          objective.plans_for(bounds, size, only(options.method), run).bids};
}

MethodNames confirm_bound(Objective& objective, const SearchBounds& bounds, Run& run) {
  constexpr double worst_overestimate = 100;
  const UpperBound& upper = bounds.upper;
  const auto chosen = second_opinion<DecisionPlan>({upper.source}, [&](const MethodFilter& may_use, bool) {
    const DecisionPlans plans = objective.plans_for(bounds, upper.size + 1, may_use, run);
    return plans.has_leader() ? plans.best() : std::nullopt;
  });
  if (!chosen || chosen->cost.seconds > worst_overestimate * run.max_estimate())
    throw Halt{"no exact method reaches this board"};
  run.begin("double-checking by " + chosen->method.text());
  if (chosen->decide(run)) {
    throw InternalError(fmt::format("--double-check: {} found a placement past the bound from {}",
                                    chosen->method.text(), upper.source));
  }
  return chosen->method;
}

}  // namespace truce
