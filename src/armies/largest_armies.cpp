#include "armies/largest_armies.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "armies/exact/prover.hpp"
#include "armies/lower/anneal.hpp"
#include "armies/lower/constructions.hpp"
#include "armies/theorems.hpp"
#include "armies/upper/counting.hpp"
#include "check/claims.hpp"
#include "run/threads.hpp"

namespace truce::armies {
namespace {

constexpr Named<Prover*> provers[] = {
    {"ferrers", attempt_ferrers}, {"crossing", attempt_crossing},   {"lines", attempt_lines},
    {"cuts", attempt_cuts},       {"separator", attempt_separator}, {"sat", attempt_sat},
    {"flows", attempt_flows},
};

constexpr int passes_per_round = 8;
constexpr double longest_pass = 2;          // seconds
constexpr double quick_enough_proof = 0.1;  // seconds; asking the other provers could take as long

}  // namespace

std::vector<std::string> method_names() {
  return names_in(provers, {"anneal"});
}

LargestArmies::LargestArmies(const Arena& arena, const Goal& goal, SearchOptions wanted, Hints hints)
    : Objective(arena.board.size(), std::move(wanted)),
      arena_(arena),
      goal_(goal),
      hints_(std::move(hints)) {}

Bracket LargestArmies::first_bracket() const {
  Bracket bracket{.upper = upper_bound(arena_, goal_)};
  offer(bracket, {ArmySquares(goal_.armies()), "no pieces"});
  return bracket;
}

void LargestArmies::start(Bracket& bracket, Run& run) {
  if (!may_anneal()) return;
  if (hints_.upper) bracket.tighten(*hints_.upper);
  apply_theorems(arena_, goal_, bracket);
  if (bracket.settles(options.wanted_from, options.wanted_to)) return;
  seeds_ = constructions(arena_, goal_, run);
  if (bracket.lower > 0) seeds_.push_back(bracket.best);
  seeds_.insert(seeds_.end(), hints_.placements.begin(), hints_.placements.end());
  std::ranges::stable_sort(seeds_, std::greater(),
                           [&](const Candidate& seed) { return size_of(seed.groups); });
  if (!seeds_.empty()) offer(bracket, seeds_.front());
}

void LargestArmies::apply_closed_forms(Bracket& bracket, const Run&) const {
  if (!may_anneal()) return;
  apply_theorems(arena_, goal_, bracket);
  if (bracket.is_closed()) return;
  for (Candidate& candidate : closed_forms(arena_, goal_, bracket.lower))
    offer(bracket, std::move(candidate));
}

bool LargestArmies::can_search(const Bracket&) const {
  return may_anneal() && (arena_.graph || arena_.has_only_lines());
}

// One round is several passes of annealing, run in parallel. The passes grow longer with the time already
// spent, up to `longest_pass`.
void LargestArmies::search(Bracket& bracket, Run& run) {
  announce("annealing", bracket, run);
  const double shortest = seconds_per::annealing_pass + seconds_per::annealing_pass_square * arena_.size();
  const double work =
      std::min(longest_pass, std::max(bracket.searched_seconds() / passes_per_round / 2, shortest));
  std::vector<Candidate> results(passes_per_round, {ArmySquares(goal_.armies()), "annealing"});
  try {
    in_parallel(run, passes_per_round,
                [&](std::size_t i, int) { results[i] = anneal_once(bracket, i, work, run); });
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the passes that ran still count
  }
  for (Candidate& result : results) offer(bracket, std::move(result));
  if (run.should_stop()) return;
  bracket.passes += passes_per_round;
  bracket.searched_micros += std::llround(1'000'000 * work * passes_per_round);
}

// Some passes start afresh, some from the best placement and some from a construction. Their temperatures
// vary too, since what works best differs by piece and size.
Candidate LargestArmies::anneal_once(const Bracket& bracket, std::size_t index, double work,
                                     const Run& run) const {
  Random random(options.seed, bracket.passes + index);
  const int enough = std::min(bracket.upper.size, options.wanted_to);
  if (index % 4 == 3 && suits_small_blocks(arena_, goal_))
    return {pack_small_blocks({arena_, goal_, bracket.best.groups, enough, work, 0, 0, random}, run),
            "small blocks"};

  const ArmySquares nothing(goal_.armies());
  const double army = std::max(1L, bracket.lower);
  const bool can_melt = work > seconds_per::melting_step * arena_.size() * std::sqrt(arena_.size());
  const bool is_fresh = index % 2 == 1 && can_melt;
  const bool is_from_seed = index % 4 != 0 && !seeds_.empty();
  const ArmySquares& start = is_fresh       ? nothing
                             : is_from_seed ? seeds_[random.pick(1 + random.pick(seeds_.size()))].groups
                                            : bracket.best.groups;
  const bool by_lines = arena_.has_only_lines() && (!arena_.graph || random.pick(4) != 0);
  const double scale = by_lines ? std::max(1.0, std::sqrt(army) * 0.3 * std::exp2(2 * random.share())) : 1;
  const double temperature =
      scale * (is_fresh ? 0.3 * std::exp2(random.share()) : 0.06 * std::exp2(2 * random.share()));
  const double balance = 0.2 * std::exp2(2 * random.share()) / std::sqrt(army);
  const Pass pass{arena_, goal_, start, enough, work, temperature, balance, random};
  return {by_lines ? anneal_lines(pass, run) : anneal_squares(pass, run), "annealing"};
}

bool LargestArmies::can_relax() const {
  return options.method.empty() && arena_.graph && !router_.is_spent();
}

void LargestArmies::relax(Bracket& bracket, Run& run) {
  announce("routing", bracket, run);
  bracket.tighten({router_.improve(bracket.lower, bracket.upper.size, run), "routing"});
}

// The exact methods take no armies of size 0, so those are left out of the question and put back into the
// answer.
Attempts LargestArmies::attempts(const Bracket&, long size, const MethodFilter& may_use, const Run& run) {
  const Sizes sizes = goal_.at(size);
  Sizes occupied = sizes;
  std::erase(occupied, 0);
  Attempts found = attempts_on(occupied, may_use, run);
  for (Attempt& attempt : found.offers) {
    attempt.decide = [decide = std::move(attempt.decide), sizes](Run& active) {
      std::optional<ArmySquares> camps = decide(active);
      for (int army = 0; camps && army < std::ssize(sizes); ++army) {
        if (sizes[army] == 0) camps->emplace(camps->begin() + army);
      }
      return camps;
    };
  }
  return found;
}

Attempts LargestArmies::attempts_on(const Sizes& sizes, const MethodFilter& may_use, const Run& run) {
  if (std::accumulate(sizes.begin(), sizes.end(), 0L) > arena_.size())
    return settled("counting", std::nullopt);
  if (sizes.size() == 1) return settled("counting", ArmySquares{arena_.squares});
  if (run.is_second() && !rearranged_) rearranged_ = arena_.rearranged();
  const Arena& arena = run.is_second() ? *rearranged_ : arena_;
  const auto ask = [&](const auto& row, double) { return row.method(arena, sizes); };
  return portfolio.gather<Attempt>(provers, {may_use, quick_enough_proof}, run, ask);
}

Placement LargestArmies::placement_of(const Bracket& bracket) const {
  const ScopedLimits none(nullptr);  // the bounds so far are an answer, even after a stop
  const Sizes sizes = goal_.at(static_cast<int>(options.given.value_or(bracket.lower)));
  return checked_armies(arena_.board, arena_.piece, bracket.best.groups, {sizes.begin(), sizes.end()},
                        bracket.best.source);
}

}  // namespace truce::armies
