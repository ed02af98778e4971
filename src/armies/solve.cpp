#include "armies/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "armies/exact/prover.hpp"
#include "armies/lower/anneal.hpp"
#include "run/threads.hpp"
#include "truce/error.hpp"

namespace truce::armies {
namespace {

constexpr std::pair<const char*, Prover*> provers[] = {
    {"ferrers", attempt_ferrers},     {"crossing", attempt_crossing}, {"lines", attempt_lines},
    {"separator", attempt_separator}, {"sat", attempt_sat},
};

constexpr int passes_per_round = 8;
constexpr double longest_pass = 2;         // seconds
constexpr double longest_annealing = 600;  // before a proof is tried, however hopeless

class Solver {
 public:
  Solver(const Field& field, const Goal& goal, const Request& request, Run& run)
      : field_(field), goal_(goal), request_(request), run_(run) {
    standing_.upper = upper_bound(field, goal);
    offer({Camps(goal.armies()), "no pieces"});
  }

  Standing solve() {
    try {
      if (request_.method.empty() || request_.method == "anneal") start();
      while (!is_settled()) work();
    } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the bounds so far are the answer
    }
    if (standing_.lower > standing_.upper.size)
      throw InternalError("a placement exceeds the bound from " + standing_.upper.source);
    return standing_;
  }

 private:
  struct Proof {
    int size;
    std::string method;
    Attempt attempt;
  };

  [[nodiscard]] int enough() const { return std::min(standing_.upper.size, request_.wanted_to); }
  [[nodiscard]] bool is_settled() const {
    return standing_.lower >= enough() || standing_.upper.size < request_.wanted_from;
  }
  [[nodiscard]] bool can_anneal() const {
    return (request_.method.empty() || request_.method == "anneal") &&
           (field_.graph || field_.has_only_lines());
  }

  void offer(Candidate candidate) {
    const int value = goal_.value_of(candidate.camps);
    if (value <= standing_.lower && !standing_.best.camps.empty()) return;
    standing_.lower = value;
    standing_.best = std::move(candidate);
  }

  void announce(const std::string& method) {
    run_.begin(fmt::format("at least {}, at most {}; {}", std::max(0, standing_.lower), standing_.upper.size,
                           method));
    run_.report(std::nullopt);
  }

  void start() {
    if (request_.known_upper && request_.known_upper->size < standing_.upper.size)
      standing_.upper = *request_.known_upper;
    seeds_ = constructions(field_, goal_, run_);
    seeds_.insert(seeds_.end(), request_.known.begin(), request_.known.end());
    std::ranges::stable_sort(seeds_, std::greater(),
                             [&](const Candidate& seed) { return goal_.value_of(seed.camps); });
    if (!seeds_.empty()) offer(seeds_.front());
  }

  // Annealing comes first, for a small share of the time that the proof is expected to take. If the proof
  // cannot finish in time, annealing gets most of it, and the rest lowers the upper bound from above.
  void work() {
    run_.poll();
    if (annealed_ == 0 && can_anneal()) return anneal();
    const int size = std::max(standing_.lower + 1, request_.wanted_from);
    if (!next_ || next_->size != size) next_ = plan(size);
    if (!next_ && !can_anneal()) throw Halt{"no method applies"};
    const bool in_time = next_ && next_->attempt.seconds < run_.threads() * run_.time_left();
    const bool anneal_more = in_time ? annealed_ < std::min(longest_annealing, 0.04 * next_->attempt.seconds)
                                     : !next_ || run_.elapsed() < 0.7 * run_.time_limit();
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
      const bool is_easy = proof->attempt.seconds < run_.threads() * run_.time_left() / 3;
      (is_easy ? easy : too_hard) = proof->size;
      if (is_easy) found = std::move(proof);
    }
    return found;
  }

  [[nodiscard]] std::optional<Proof> plan(int size) const {
    Sizes sizes = goal_.at(size);
    std::erase(sizes, 0);
    if (sizes.size() == 1)
      return Proof{size, "counting", {0, [this](Run&) { return Camps{field_.squares}; }}};
    if (!request_.proof_stem.empty() && (request_.method.empty() || request_.method == "sat")) {
      const auto attempt = attempt_sat_with_proof(field_, sizes, request_.proof_stem);
      const bool in_time = attempt && attempt->seconds < std::min(run_.time_limit(), run_.patience());
      if (in_time || (attempt && !request_.method.empty())) return Proof{size, "sat", *attempt};
    }
    std::optional<Proof> best;
    for (const auto& [name, prover] : provers) {
      if ((!request_.method.empty() && request_.method != name) || (best && best->attempt.seconds < 0.1))
        continue;
      std::optional<Attempt> attempt = prover(field_, sizes);
      if (attempt && (!best || attempt->seconds < best->attempt.seconds))
        best = Proof{size, name, std::move(*attempt)};
    }
    if (!best && !request_.method.empty() && request_.method != "anneal") {
      throw InputError(fmt::format("--method {} does not apply to this question", request_.method));
    }
    return best;
  }

  void prove(const Proof& proof) {
    announce(fmt::format("{} on {}", proof.method, proof.size));
    std::optional<Camps> camps = proof.attempt.decide(run_);
    if (!camps) {
      standing_.upper = {proof.size - 1, proof.method};
      return;
    }
    const Sizes sizes = goal_.at(proof.size);
    for (int army = 0; army < goal_.armies(); ++army) {
      if (sizes[army] == 0) camps->emplace(camps->begin() + army);
    }
    if (goal_.value_of(*camps) < proof.size)
      throw InternalError(proof.method + " gave armies that are too small");
    offer({std::move(*camps), proof.method});
  }

  // A round of passes, each round longer than the last. Some start afresh, some from the best placement and
  // some from a construction, and their temperatures vary, since what works best differs by piece and size.
  void anneal() {
    announce("annealing");
    const double work =
        std::min(longest_pass, std::max(annealed_ / passes_per_round / 2, 2e-5 + 3e-7 * field_.size()));
    const Camps nothing(goal_.armies());
    const double army = std::max(1, standing_.lower);
    std::vector<Camps> results(passes_per_round, nothing);
    const auto pass = [&](std::size_t i, int) {
      Random random(request_.seed, passes_ + i);
      const bool can_melt = work > 1e-7 * field_.size() * std::sqrt(field_.size());
      const bool fresh = i % 2 == 1 && can_melt;
      const bool from_seed = i % 4 != 0 && !seeds_.empty();
      const Camps& start = fresh       ? nothing
                           : from_seed ? seeds_[random.pick(1 + random.pick(seeds_.size()))].camps
                                       : standing_.best.camps;
      const bool by_lines = field_.has_only_lines() && (!field_.graph || random.pick(4) != 0);
      const double scale =
          by_lines ? std::max(1.0, std::sqrt(army) * 0.3 * std::exp2(2 * random.share())) : 1;
      const double temperature =
          scale * (fresh ? 0.3 * std::exp2(random.share()) : 0.06 * std::exp2(2 * random.share()));
      const double balance = 0.2 * std::exp2(2 * random.share()) / std::sqrt(army);
      results[i] = (by_lines ? anneal_lines : anneal_squares)(
          {field_, goal_, start, enough(), work, temperature, balance, random}, run_);
    };
    try {
      in_parallel(run_, passes_per_round, pass);
    } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the passes that ran still count
    }
    for (Camps& camps : results) offer({std::move(camps), "annealing"});
    passes_ += passes_per_round;
    annealed_ += work * passes_per_round;
  }

  const Field& field_;
  const Goal& goal_;
  const Request& request_;
  Run& run_;
  Standing standing_;
  std::vector<Candidate> seeds_;  // the best first
  std::optional<Proof> next_;
  double annealed_ = 0;  // nominal seconds
  std::uint64_t passes_ = 0;
};

}  // namespace

std::vector<std::string> method_names() {
  std::vector<std::string> names{"anneal"};
  for (const auto& [name, prover] : provers) names.emplace_back(name);
  return names;
}

Standing solve(const Field& field, const Goal& goal, const Request& request, Run& run) {
  return Solver(field, goal, request, run).solve();
}

}  // namespace truce::armies
