#include "armies/largest_armies.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "armies/exact/prover.hpp"
#include "armies/lower/anneal.hpp"
#include "armies/lower/constructions.hpp"
#include "armies/theorems.hpp"
#include "armies/upper/counting.hpp"
#include "base/sort_by.hpp"
#include "check/claims.hpp"
#include "run/threads.hpp"

namespace truce::armies {
namespace {

constexpr double seconds_per_annealing_pass = 2e-5;
constexpr double seconds_per_annealing_pass_square = 3e-7;
// Times the squares to the power 1.5, this is the time to anneal from an empty board.
constexpr double seconds_per_melting_step = 1e-7;

constexpr Named<Prover*> provers[] = {
    {"ferrers", attempt_ferrers}, {"crossing", attempt_crossing},   {"lines", attempt_lines},
    {"cuts", attempt_cuts},       {"separator", attempt_separator}, {"sat", attempt_sat},
    {"flows", attempt_flows},     {"moves", attempt_moves},
};

constexpr int passes_per_round = 8;
constexpr double longest_pass = 2;          // seconds
constexpr double quick_enough_proof = 0.1;  // seconds; asking the other provers could take as long

}  // namespace

std::vector<std::string> method_names() {
  return names_in(provers, {"anneal"});
}

// Prices on the moves find no placements, so a run that is forced to use them anneals too.
LargestArmies::LargestArmies(const ArmyBoard& army_board, const Goal& goal, SearchOptions wanted, Hints hints)
    : Objective(army_board.board.size(), std::move(wanted)),
      army_board_(army_board),
      goal_(goal),
      hints_(std::move(hints)),
      may_anneal_(
          options.method.empty() || options.method == "anneal" ||
          (options.method == "moves" && goal_.is_equal() && attempt_moves(army_board_, goal_.at(1)))) {}

SearchBounds LargestArmies::first_bounds() const {
  SearchBounds bounds{.upper = upper_bound(army_board_, goal_)};
  offer(bounds, {ArmySquares(goal_.armies()), "no pieces"});
  return bounds;
}

void LargestArmies::start(SearchBounds& bounds, Run& run) {
  if (!may_anneal_) return;
  if (hints_.upper) bounds.tighten(*hints_.upper);
  apply_theorems(army_board_, goal_, bounds);
  if (bounds.settles(options.wanted_from, options.wanted_to)) return;
  if (options.method.empty()) pricing_.apply(army_board_, goal_, bounds, run);
  if (bounds.settles(options.wanted_from, options.wanted_to)) return;
  seeds_ = constructions(army_board_, goal_, run);
  if (bounds.lower > 0) seeds_.push_back(bounds.best);
  seeds_.insert(seeds_.end(), hints_.placements.begin(), hints_.placements.end());
  sort_down_by(seeds_, [&](const Candidate& seed) { return size_of(seed.groups); });
  if (!seeds_.empty()) offer(bounds, seeds_.front());
}

void LargestArmies::apply_closed_forms(SearchBounds& bounds, const Run&) const {
  if (!may_anneal_) return;
  apply_theorems(army_board_, goal_, bounds);
  if (bounds.is_closed()) return;
  for (Candidate& candidate : closed_forms(army_board_, goal_, bounds.lower))
    offer(bounds, std::move(candidate));
}

bool LargestArmies::can_search(const SearchBounds&) const {
  return may_anneal_ && (army_board_.graph || army_board_.has_only_lines());
}

// One round is several passes of annealing, run in parallel. The passes grow longer with the time already
// spent, up to `longest_pass`.
void LargestArmies::search(SearchBounds& bounds, Run& run) {
  announce("annealing", bounds, run);
  const double shortest = seconds_per_annealing_pass + seconds_per_annealing_pass_square * army_board_.size();
  const double work =
      std::min(longest_pass, std::max(bounds.searched_seconds() / passes_per_round / 2, shortest));
  std::vector<Candidate> results(passes_per_round, {ArmySquares(goal_.armies()), "annealing"});
  try {
    in_parallel(run, passes_per_round,
                [&](std::size_t i, int) { results[i] = anneal_once(bounds, i, work, run); });
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the passes that ran still count
  }
  for (Candidate& result : results) offer(bounds, std::move(result));
  if (run.should_stop()) return;
  bounds.passes += passes_per_round;
  bounds.searched_micros += std::llround(1'000'000 * work * passes_per_round);
}

// Some passes start afresh, some from the best placement and some from a construction. Their temperatures
// vary too, since what works best differs by piece and size.
Candidate LargestArmies::anneal_once(const SearchBounds& bounds, std::size_t index, double work,
                                     const Run& run) const {
  Random random(options.seed, bounds.passes + index);
  const int enough = std::min(bounds.upper.size, options.wanted_to);
  if (index % 4 == 3 && suits_small_blocks(army_board_, goal_))
    return {pack_small_blocks({army_board_, goal_, bounds.best.groups, enough, work, 0, 0, random}, run),
            "small blocks"};

  const ArmySquares nothing(goal_.armies());
  const double army = std::max(1L, bounds.lower);
  const bool can_melt = work > seconds_per_melting_step * army_board_.size() * std::sqrt(army_board_.size());
  const bool is_fresh = index % 2 == 1 && can_melt;
  const bool is_from_seed = index % 4 != 0 && !seeds_.empty();
  const ArmySquares& start = is_fresh       ? nothing
                             : is_from_seed ? seeds_[random.pick(1 + random.pick(seeds_.size()))].groups
                                            : bounds.best.groups;
  const bool by_lines = army_board_.has_only_lines() && (!army_board_.graph || random.pick(4) != 0);
  const double scale = by_lines ? std::max(1.0, std::sqrt(army) * 0.3 * std::exp2(2 * random.share())) : 1;
  // The best placements of many small armies of a leaper are tightly interwoven, and annealing finds them
  // only at a low temperature. So most fresh passes start at one.
  const bool is_cold = !by_lines && index != 1;
  const double temperature = !is_fresh ? scale * 0.06 * std::exp2(2 * random.share())
                             : is_cold ? 0.14 * std::exp2(0.6 * random.share())
                                       : scale * 0.3 * std::exp2(random.share());
  const double balance = 0.2 * std::exp2(2 * random.share()) / std::sqrt(army);
  const Pass pass{army_board_, goal_, start, enough, work, temperature, balance, random};
  return {by_lines ? anneal_lines(pass, run) : anneal_squares(pass, run), "annealing"};
}

bool LargestArmies::can_relax() const {
  return options.method.empty() && army_board_.graph && !router_.is_spent();
}

void LargestArmies::relax(SearchBounds& bounds, Run& run) {
  announce("routing", bounds, run);
  bounds.tighten({router_.improve(bounds.lower, bounds.upper.size, run), "routing"});
}

// The exact methods take no armies of size 0, so those are left out of the question and put back into the
// answer.
DecisionPlans LargestArmies::plans_for(const SearchBounds&, long size, const MethodFilter& may_use,
                                       const Run& run) {
  const Sizes sizes = goal_.at(size);
  Sizes occupied = sizes;
  std::erase(occupied, 0);
  DecisionPlans found = plans_for_sizes(occupied, may_use, run);
  for (DecisionPlan& plan : found.offers) {
    plan.decide = [decide = std::move(plan.decide), sizes](Run& active) {
      std::optional<ArmySquares> camps = decide(active);
      for (int army = 0; camps && army < std::ssize(sizes); ++army) {
        if (sizes[army] == 0) camps->emplace(camps->begin() + army);
      }
      return camps;
    };
  }
  return found;
}

DecisionPlans LargestArmies::plans_for_sizes(const Sizes& sizes, const MethodFilter& may_use,
                                             const Run& run) {
  if (std::accumulate(sizes.begin(), sizes.end(), 0L) > army_board_.size())
    return settled("counting", std::nullopt);
  if (sizes.size() == 1) return settled("counting", ArmySquares{army_board_.squares});
  if (run.is_second() && !rearranged_) rearranged_ = army_board_.rearranged();
  const ArmyBoard& army_board = run.is_second() ? *rearranged_ : army_board_;
  // Work that the first release saved is of use only to the methods that it had.
  const auto ask = [&](const auto& row, double) {
    return row.method == attempt_moves && run.resumes_first_release() ? std::nullopt
                                                                      : row.method(army_board, sizes);
  };
  return portfolio.gather<DecisionPlan>(provers, {may_use, quick_enough_proof}, run, ask);
}

Placement LargestArmies::placement_of(const SearchBounds& bounds) const {
  const ScopedLimits none(nullptr);  // the bounds so far are an answer, even after a stop
  const Sizes sizes = goal_.at(static_cast<int>(options.given.value_or(bounds.lower)));
  return checked_armies(army_board_.board, army_board_.piece, bounds.best.groups,
                        {sizes.begin(), sizes.end()}, bounds.best.source);
}

}  // namespace truce::armies
