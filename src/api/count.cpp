#include <algorithm>
#include <utility>

#include "api/advice.hpp"
#include "api/commands.hpp"
#include "count/largest.hpp"

namespace truce {
namespace {

Integer reduced(const Integer& value, const std::optional<Integer>& modulus) {
  return modulus ? residue(value, *modulus) : value;
}

// The same pieces on the same board, with no rule on attacks and no required symmetry.
Rational probability(const Query& query, const Integer& count, Run& run) {
  Query all{query.problem, query.labelled, query.up_to_symmetry};
  all.problem.attacks = {0, AttackRange::unlimited};
  all.problem.symmetry = {};
  Planner planner;
  const Integer total = entry(count_query(all, planner, run).tally, 0);
  return total == 0 ? Rational(0) : fraction(count, total);
}

void count(Asked& asked, bool with_probability, Planner& planner, Run& run, Result& result) {
  Query& query = asked.query;
  if (asked.wants_max) query = query.with_size(largest_size(query, planner, run));
  const Want want = query.problem.want;
  // A share, and where a list of counts ends, are known only from exact counts.
  const std::optional<Integer> modulus = query.problem.modulus;
  if (with_probability || want == Want::up_to) query.problem.modulus.reset();
  auto [tally, method] = asked.overfull ? Counted{{}, "pigeonhole"} : count_query(query, planner, run);
  result.method = method;

  if (want == Want::up_to) {
    tally.insert(tally.begin(), asked.fixed_count(), 0);
    while (!tally.empty() && tally.back() == 0) tally.pop_back();
    for (Integer& value : tally) value = reduced(value, modulus);
    result.answer = Counts{std::move(tally)};
    return;
  }
  Count answer{{}, reduced(entry(tally, 0), modulus), {}};
  if (want == Want::exactly) answer.k = asked.k;
  if (asked.wants_max) answer.k = query.problem.total_size() + asked.fixed_count();
  if (with_probability) answer.probability = probability(query, entry(tally, 0), run);
  result.answer = std::move(answer);
}

Expectation test_claim(Claim claim, const Result& result, const std::optional<Integer>& modulus) {
  const auto* count = std::get_if<Count>(&result.answer);
  if (modulus && claim.least && claim.least == claim.most)
    claim.least = claim.most = residue(*claim.least, *modulus);
  return {claim.text, count != nullptr ? claim.verdict(count->value, count->value) : Verdict::undecided};
}

}  // namespace

void answer_count(Job& job) {
  const Question& question = *job.question;
  const QueryReader reader(question);
  if (job.claims() && !job.claims()->is_equation() && !question.mod.empty())
    throw InputError("--expect can only be an equation with --mod");
  Planner planner(job.method_among(Planner::method_names()),
                  reader.varies_with('n') ? 1 : std::max(1.0, static_cast<double>(job.values_of_n())));
  bool advised = false;
  job.for_each_n([&](const Variables& variables) {
    Asked asked = reader.at(variables);
    const Problem& problem = asked.query.problem;
    if (problem.want == Want::up_to && !asked.wants_max && (question.probability || job.claims())) {
      throw InputError("--probability and --expect need one count, and -k each gives several");
    }
    const std::optional<Integer> modulus = problem.modulus;
    const std::optional<Claim> claim =
        job.claims() ? std::optional(job.claims()->at(variables)) : std::nullopt;
    Result result = result_on(problem.board, problem.pieces, variables, reader.describe(asked), modulus);
    Run run(job.context);
    const auto reason = why_stopped([&] {
      try {
        count(asked, question.probability, planner, run, result);
      } catch (Declined& declined) {
        if (!std::exchange(advised, true)) declined.reason += nearest_feasible(asked, run);
        throw;
      }
    });
    if (reason) result.answer = Stopped{*reason};
    if (claim) result.expectation = test_claim(*claim, result, modulus);
    job.emit(std::move(result));
  });
}

}  // namespace truce
