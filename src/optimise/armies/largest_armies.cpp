#include "optimise/armies/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "optimise/armies/exact/prover.hpp"
#include "optimise/armies/lower/anneal.hpp"
#include "optimise/armies/theorems.hpp"
#include "optimise/armies/upper/router.hpp"
#include "run/ledger.hpp"
#include "run/parts.hpp"
#include "run/threads.hpp"
#include "truce/error.hpp"

namespace truce::armies {
namespace {

constexpr int passes_per_round = 8;
constexpr int most_squares_for_proof = 100;
constexpr double share_for_routing = 0.35;  // of the time, where no proof can finish in it
constexpr double longest_pass = 2;          // seconds
constexpr double longest_annealing = 600;   // before a proof is tried, however hopeless

// Provers take no empty armies.
Sizes sizes_at(const Goal& goal, int size) {
  Sizes sizes = goal.at(size);
  std::erase(sizes, 0);
  return sizes;
}

class ArmySolver {
 public:
  ArmySolver(const Arena& arena, const Goal& goal, const Request& request, Run& run)
      : arena_(arena), goal_(goal), request_(request), run_(run) {
    standing_.upper = upper_bound(arena, goal);
    offer({ArmySquares(goal.armies()), "no pieces"});
  }

  Standing solve() {
    if (request_.method.empty() || request_.method == "anneal") start();
    Ledger* ledger = run_.ledger();
    const std::string key = ledger != nullptr ? key_of(run_, arena_.job("standing", goal_.sizes)) : "";
    for (const std::string& note : ledger != nullptr ? ledger->notes(key) : std::vector<std::string>())
      standing_.join(note, arena_, goal_);
    try {
      std::pair told(-1, -1);
      // A table that resumes does not spend a second time limit on the cells that used up their first.
      while (!is_settled() && !(ledger != nullptr && ledger->is_marked(key))) {
        const std::pair bounds(standing_.lower, standing_.upper.size);
        if (std::exchange(told, bounds) != bounds && request_.on_bounds) request_.on_bounds(standing_);
        work();
        if (ledger != nullptr) ledger->note(key, standing_.text());
      }
    } catch (const Halt&) {  // the bounds so far are the answer
      if (ledger != nullptr && run_.time_left() <= 0) ledger->mark(key);
    }
    if (standing_.lower > standing_.upper.size)
      throw InternalError("a placement exceeds the bound from " + standing_.upper.source);
    return standing_;
  }

 private:
  struct Proof {
    int size;
    Attempt attempt;
    bool is_written = false;
  };

  [[nodiscard]] int enough() const { return std::min(standing_.upper.size, request_.wanted_to); }
  [[nodiscard]] bool is_settled() const {
    return standing_.settles(request_.wanted_from, request_.wanted_to);
  }
  [[nodiscard]] bool can_anneal() const {
    return (request_.method.empty() || request_.method == "anneal") &&
           (arena_.graph || arena_.has_only_lines());
  }

  [[nodiscard]] bool can_route() const {
    return request_.method.empty() && arena_.graph && !router_.is_spent() && !run_.is_divided();
  }

  void route() {
    announce("routing");
    const double start = run_.elapsed();
    standing_.tighten({router_.improve(standing_.lower, standing_.upper.size, run_), "routing"});
    routed_seconds_ += run_.elapsed() - start;
  }

  void offer(Candidate candidate) { standing_.offer(goal_, std::move(candidate)); }
  [[nodiscard]] double annealed() const { return 1e-6 * static_cast<double>(standing_.annealed_micros); }

  void announce(const std::string& method) {
    run_.begin(fmt::format("at least {}, at most {}; {}", std::max(0, standing_.lower), standing_.upper.size,
                           method));
    run_.report(std::nullopt);
  }

  void start() {
    if (request_.known_upper) standing_.tighten(*request_.known_upper);
    const UpperBound plain = standing_.upper;
    apply_theorems(arena_, goal_, standing_);
    // Whoever asks for a proof wants SAT's, where that can be had.
    if (!request_.proof_stem.empty() && arena_.size() <= most_squares_for_proof) standing_.upper = plain;
    if (is_settled()) return;
    seeds_ = constructions(arena_, goal_, run_);
    if (standing_.lower > 0) seeds_.push_back(standing_.best);
    seeds_.insert(seeds_.end(), request_.known.begin(), request_.known.end());
    std::ranges::stable_sort(seeds_, std::greater(),
                             [&](const Candidate& seed) { return goal_.value_of(seed.camps); });
    if (!seeds_.empty()) offer(seeds_.front());
  }

  // Annealing comes first, for a small share of the time that the proof is expected to take. If the proof
  // cannot finish in time, annealing gets most of it, and the rest lowers the upper bound from above.
  void work() {
    run_.poll();
    if (standing_.passes == 0 && can_anneal()) return anneal();
    const int size = std::max(standing_.lower + 1, request_.wanted_from);
    if (!next_ || next_->size != size) next_ = plan(size);
    if (!next_ && !request_.method.empty() && request_.method != "anneal") {
      throw InputError(fmt::format("--method {} does not apply to this question", request_.method));
    }
    if (!next_ && !can_anneal()) throw Halt{"no method applies"};
    // The parts of a question must agree on the size that they refute, so they do not look at the clock.
    const bool in_time =
        next_ && (run_.is_divided() || next_->attempt.seconds < run_.cores() * run_.time_left());
    const bool anneal_more = in_time ? annealed() < std::min(longest_annealing, 0.04 * next_->attempt.seconds)
                                     : !next_ || run_.elapsed() < 0.7 * run_.time_limit();
    if (!in_time && can_route() && routed_seconds_ < share_for_routing * run_.elapsed()) return route();
    if (can_anneal() && anneal_more) return anneal();
    const std::optional<Proof> easier = in_time ? std::nullopt : plan_easier(size);
    prove(easier ? *easier : *next_);
  }

  // The least size above this one that can be decided in a third of the time left.
  std::optional<Proof> plan_easier(int too_hard) {
    std::optional<Proof> found;
    for (int easy = standing_.upper.size + 1; easy - too_hard > 1;) {
      run_.poll();
      std::optional<Proof> proof = plan(std::midpoint(too_hard, easy));
      if (!proof) break;
      const bool is_easy = proof->attempt.seconds < run_.cores() * run_.time_left() / 3;
      (is_easy ? easy : too_hard) = proof->size;
      if (is_easy) found = std::move(proof);
    }
    return found;
  }

  [[nodiscard]] std::optional<Proof> plan(int size) const {
    const Sizes sizes = sizes_at(goal_, size);
    if (sizes.size() == 1)
      return Proof{size, {0, [this](Run&) { return ArmySquares{arena_.squares}; }, "counting"}};
    if (!request_.proof_stem.empty() && (request_.method.empty() || request_.method == "sat")) {
      const auto attempt = attempt_sat_with_proof(arena_, sizes, request_.proof_stem);
      const bool in_time = attempt && attempt->seconds < std::min(run_.time_limit(), run_.patience());
      if (in_time || (attempt && !request_.method.empty()))
        return Proof{size, {attempt->seconds, attempt->decide, "sat"}, true};
    }
    const auto may_use = [&](std::string_view name) {
      return request_.method.empty() || request_.method == name;
    };
    const std::optional<Attempt> best = quickest_attempt(arena_, sizes, may_use);
    return best ? std::optional(Proof{size, *best}) : std::nullopt;
  }

  void prove(const Proof& proof) {
    const std::string& method = proof.attempt.method;
    announce(fmt::format("{} on {}", method, proof.size));
    // Once a part finds a placement in its share, the others are at work on the wrong size, so it goes on
    // alone.
    Run whole(run_, Run::Role::whole);
    std::optional<ArmySquares> camps = proof.attempt.decide(standing_.is_ahead ? whole : run_);
    if (!camps) {
      standing_.upper = {proof.size - 1, method, proof.is_written};
      return;
    }
    const Sizes sizes = goal_.at(proof.size);
    for (int army = 0; army < goal_.armies(); ++army) {
      if (sizes[army] == 0) camps->emplace(camps->begin() + army);
    }
    if (goal_.value_of(*camps) < proof.size) throw InternalError(method + " gave armies that are too small");
    offer({std::move(*camps), method});
    standing_.is_ahead = run_.is_divided();
  }

  // A round of passes, each round longer than the last. Some start afresh, some from the best placement and
  // some from a construction, and their temperatures vary, since what works best differs by piece and size.
  void anneal() {
    announce("annealing");
    const double work =
        std::min(longest_pass, std::max(annealed() / passes_per_round / 2, 2e-5 + 3e-7 * arena_.size()));
    const ArmySquares nothing(goal_.armies());
    const double army = std::max(1, standing_.lower);
    std::vector<Candidate> results(passes_per_round, {nothing, "annealing"});
    const auto pass = [&](std::size_t i, int) {
      Random random(request_.seed, standing_.passes + i);
      if (i % 4 == 3 && suits_small_blocks(arena_, goal_)) {
        results[i] = {
            pack_small_blocks({arena_, goal_, standing_.best.camps, enough(), work, 0, 0, random}, run_),
            "small blocks"};
        return;
      }
      const bool can_melt = work > 1e-7 * arena_.size() * std::sqrt(arena_.size());
      const bool fresh = i % 2 == 1 && can_melt;
      const bool from_seed = i % 4 != 0 && !seeds_.empty();
      const ArmySquares& start = fresh       ? nothing
                                 : from_seed ? seeds_[random.pick(1 + random.pick(seeds_.size()))].camps
                                             : standing_.best.camps;
      const bool by_lines = arena_.has_only_lines() && (!arena_.graph || random.pick(4) != 0);
      const double scale =
          by_lines ? std::max(1.0, std::sqrt(army) * 0.3 * std::exp2(2 * random.share())) : 1;
      const double temperature =
          scale * (fresh ? 0.3 * std::exp2(random.share()) : 0.06 * std::exp2(2 * random.share()));
      const double balance = 0.2 * std::exp2(2 * random.share()) / std::sqrt(army);
      results[i].camps = (by_lines ? anneal_lines : anneal_squares)(
          {arena_, goal_, start, enough(), work, temperature, balance, random}, run_);
    };
    try {
      in_parallel(run_, passes_per_round, pass);
    } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the passes that ran still count
    }
    for (Candidate& result : results) offer(std::move(result));
    if (run_.should_stop()) return;
    standing_.passes += passes_per_round;
    standing_.annealed_micros += std::llround(1e6 * work * passes_per_round);
  }

  const Arena& arena_;
  const Goal& goal_;
  const Request& request_;
  Run& run_;
  Standing standing_;
  std::vector<Candidate> seeds_;  // the best first
  std::optional<Proof> next_;
  Router router_{arena_, goal_};
  double routed_seconds_ = 0;
};

}  // namespace

std::vector<std::string> method_names() {
  std::vector<std::string> names = prover_names();
  names.insert(names.begin(), "anneal");
  return names;
}

Standing solve(const Arena& arena, const Goal& goal, const Request& request, Run& run) {
  return ArmySolver(arena, goal, request, run).solve();
}

std::string confirm(const Arena& arena, const Goal& goal, const UpperBound& upper, Run& run) {
  const Sizes sizes = sizes_at(goal, upper.size + 1);
  if (std::accumulate(sizes.begin(), sizes.end(), 0) > arena.size()) return "counting";
  const Arena other = arena.rearranged();
  std::optional<Attempt> attempt =
      quickest_attempt(other, sizes, [&](std::string_view name) { return name != upper.source; });
  if (!attempt || attempt->seconds > 10) {
    const auto same =
        quickest_attempt(other, sizes, [&](std::string_view name) { return name == upper.source; });
    if (same && (!attempt || attempt->seconds > 20 * same->seconds)) attempt = same;
  }
  if (!attempt || attempt->seconds > 100 * run.patience()) throw Halt{"no exact method reaches this board"};
  run.begin("double-checking by " + attempt->method);
  if (attempt->decide(run)) {
    throw InternalError(
        fmt::format("--double-check: {} found armies past the bound from {}", attempt->method, upper.source));
  }
  return attempt->method + (attempt->method == upper.source ? " rearranged" : "");
}

}  // namespace truce::armies
