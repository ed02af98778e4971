#include <algorithm>
#include <utility>

#include "api/advice.hpp"
#include "api/commands.hpp"
#include "optimise/open_size.hpp"

namespace truce {
namespace {

Integer reduced(const Integer& value, const std::optional<Integer>& modulus) {
  return modulus ? residue(value, *modulus) : value;
}

// The same pieces on the same board, with no rules and no required symmetry.
Rational probability(const Query& query, const Integer& count, const Run& parent) {
  Run run(parent, Run::Role::whole);
  Query all{query.problem, query.labelled, query.up_to_symmetry};
  all.problem.attacks = {0, AttackRange::unlimited};
  all.problem.symmetry = {};
  all.problem.rules.clear();
  // Attacks no longer matter, so a plain piece serves for any other, and has quicker methods.
  for (Piece& piece : all.problem.pieces)
    piece = all.problem.board.takes_as_plain(piece) || query.up_to_symmetry
                ? piece
                : piece_on(all.problem.board, read_piece("wazir"));
  Planner planner;
  const Integer total = entry(count_query(all, planner, run).tally, 0);
  return total == 0 ? Rational(0) : fraction(count, total);
}

Result::Answer answer_of(const Instance& asked, Tally tally, const std::optional<Integer>& modulus) {
  const Problem& problem = asked.query.problem;
  if (problem.want == Want::up_to) {
    tally.insert(tally.begin(), asked.fixed_count(), 0);
    while (!tally.empty() && tally.back() == 0) tally.pop_back();
    for (Integer& value : tally) value = reduced(value, modulus);
    return Counts{std::move(tally)};
  }
  Count answer{{}, reduced(entry(tally, 0), modulus), {}};
  if (problem.want == Want::exactly) answer.k = asked.k;
  if (asked.has_open_size) answer.k = asked.total_count();
  return answer;
}

// The counts again. For `-k max` or `-k min`, the next size beyond must also have no placement.
std::string recount(const Instance& asked, const Counted& first, Run& run) {
  Planner planner;
  planner.doubt(first.method);
  const Query& query = asked.query;
  const Counted second = asked.overfull ? first : count_query(query, planner, run);
  for (long i = 0; i < std::max(std::ssize(first.tally), std::ssize(second.tally)); ++i) {
    if (entry(first.tally, i) == entry(second.tally, i)) continue;
    throw InternalError(fmt::format("--double-check: {} gives {:.100}, but {} gives {:.100}",
                                    first.method.text(), entry(first.tally, i).get_str(),
                                    second.method.text(), entry(second.tally, i).get_str()));
  }
  Planner any;
  const long beyond = query.problem.sizes[query.open_group] + (query.sense == Sense::most ? 1 : -1);
  if (asked.has_open_size && !asked.overfull && beyond >= 0 &&
      entry(count_query(query.with_size(beyond), any, run).tally, 0) != 0)
    throw InternalError("--double-check: a size beyond the extreme k has a placement");
  return second.method.text();
}

void count(Instance& asked, const Inquiry& inquiry, Planner& planner, Run& run, Result& result) {
  Query& query = asked.query;
  const bool has_no_peace = !query.all_attacking && note_fixed_attacks(inquiry, result, query.problem);
  if (asked.has_open_size) query = query.with_size(open_size(query, planner, run));
  // A probability needs the exact count. So does `-k each`, whose list ends at the last count that is not 0.
  const std::optional<Integer> modulus = query.problem.modulus;
  if (inquiry.question->probability || query.problem.want == Want::up_to) query.problem.modulus.reset();
  if (inquiry.context.on_offers && !asked.overfull) {
    for (const auto& [order, bids] : offers_for(query, planner, run))
      inquiry.show_offers(
          result, query.up_to_symmetry ? fmt::format(": those unchanged by a group of {}", order) : "", bids);
    return;
  }
  const Counted counted =
      asked.overfull ? Counted{{}, "pigeonhole"} : count_query(query, planner, run, &result.method);
  result.method = counted.method.text();
  result.answer = answer_of(asked, counted.tally, modulus);
  if (asked.has_open_size && !has_no_peace && entry(counted.tally, 0) != 0)
    note_chosen_size(inquiry, result, *std::get<Count>(result.answer).k);
  if (inquiry.question->probability)
    std::get<Count>(result.answer).probability = probability(query, entry(counted.tally, 0), run);
  inquiry.double_check(result, run, [&](Run& second) { return recount(asked, counted, second); });
}

Expectation test_claim(Claim claim, const Result& result, const std::optional<Integer>& modulus) {
  const auto* count = std::get_if<Count>(&result.answer);
  if (modulus && claim.least && claim.least == claim.most)
    claim.least = claim.most = residue(*claim.least, *modulus);
  return {claim.text, count != nullptr ? claim.verdict(count->value, count->value) : Verdict::undecided};
}

// `-k A..max` is counted as `-k each`, and then gives a result for each size.
void emit_each_size(Inquiry& inquiry, const Result& all, long first) {
  const std::vector<Integer>& values = std::get<Counts>(all.answer).values;
  Result one{nullptr, nullptr, all.method, {}, {}, all.double_check};
  for (long k = first; k < std::ssize(values) && !inquiry.is_over(); ++k) {
    Setting setting = *all.setting;
    setting.k = k;
    one.setting = std::make_shared<Setting>(std::move(setting));
    one.answer = Count{k, values[k], {}};
    inquiry.emit(one);
  }
}

}  // namespace

void answer_count(Inquiry& inquiry) {
  const Question& question = *inquiry.question;
  const QueryReader reader = inquiry.query_reader();
  if (inquiry.claims() && !inquiry.claims()->is_equation() && !question.mod.empty())
    throw InputError("--expect can only be an equation with --mod");
  if (question.probability && question.weights)
    throw InputError("--probability does not apply with --weights, whose sum is no share of anything");
  Planner planner(inquiry.method_among(Planner::method_names()),
                  reader.varies_with('n') ? 1 : std::max(1.0, static_cast<double>(inquiry.values_of_n())));
  const std::optional<long> first_size = Outline(question).first_size;
  bool advised = false;
  inquiry.for_each_index([&](const Variables& variables) {
    Instance asked = reader.at(variables);
    const Problem& problem = asked.query.problem;
    if (problem.want == Want::up_to && !asked.has_open_size && (question.probability || inquiry.claims())) {
      throw InputError("--probability and --expect need one count, and -k each or A..max gives several");
    }
    const std::optional<Integer> modulus = problem.modulus;
    const std::optional<Claim> claim =
        inquiry.claims() ? std::optional(inquiry.claims()->at(variables)) : std::nullopt;
    Result result = result_on(problem, variables, reader.describe(asked));
    Run run = inquiry.start();
    inquiry.attempt(result, run, [&] {
      try {
        count(asked, inquiry, planner, run, result);
      } catch (Declined& declined) {
        if (!std::exchange(advised, true) && GridProblem::fits(problem) && problem.board.kind().empty() &&
            asked.query.sense == Sense::most)
          declined.reason += nearest_feasible(asked, run);
        throw;
      }
    });
    if (claim && question.part.empty()) result.expectation = test_claim(*claim, result, modulus);
    if (first_size && std::holds_alternative<Counts>(result.answer)) {
      emit_each_size(inquiry, result, *first_size);
    } else {
      inquiry.emit(std::move(result));
    }
  });
}

}  // namespace truce
