#include "pb/repair.hpp"

#include <algorithm>

#include "run/run.hpp"

namespace truce::conditions {
namespace {

constexpr int most_candidates = 64;
constexpr int most_objections = 20'000;  // that are kept as sums

}  // namespace

Repair::Repair(const Conditions& conditions, const Charges& charges, Random random)
    : conditions_(conditions),
      defined_(static_cast<int>(conditions.definitions.size())),
      total_charge_(charges.total()),
      random_(random),
      values_(conditions.variables()),
      uses_(2 * values_.size()),
      feeds_definition_(values_.size()),
      charges_(conditions.site_count(), 1),
      broken_(defined_ + 1 + conditions.required.size() + most_objections),
      used_sites_(conditions.sites.size()),
      flipped_at_(conditions.sites.size(), -most_candidates) {
  for (const Sum& definition : conditions.definitions) {
    track(definition);
    values_[conditions.site_count() + sums_.size() - 1] = sums_.back().lack <= 0;
    for (const Term& term : definition.terms) feeds_definition_[variable_of(term.literal)] = true;
  }
  Sum saved{charges.terms};
  for (Term& term : saved.terms) {
    term.literal = negation(term.literal);
    if (variable_of(term.literal) < conditions.site_count())
      charges_[variable_of(term.literal)] = static_cast<double>(term.weight) *
                                            static_cast<double>(saved.terms.size()) /
                                            static_cast<double>(total_charge_);
  }
  track(std::move(saved));
  for (const Sum& sum : conditions.required) track(sum);
}

void Repair::track(Sum sum) {
  const auto number = static_cast<int>(sums_.size());
  long lack = sum.need;
  bool is_of_sites = true;
  for (const Term& term : sum.terms) {
    uses_[term.literal].push_back({number, term.weight});
    lack -= holds(term.literal) ? term.weight : 0;
    is_of_sites = is_of_sites && variable_of(term.literal) < conditions_.site_count();
  }
  tick(4 * sum.terms.size());
  const bool is_large =
      std::ssize(sum.terms) * conditions_.groups >= conditions_.site_count() && sum.need > 1;
  const bool is_wide = is_of_sites && (number == defined_ || (number > defined_ && is_large));
  const double unit =
      sum.terms.empty() ? 1 : static_cast<double>(std::ranges::min(sum.terms, {}, &Term::weight).weight);
  sums_.push_back({std::move(sum), lack, 1 / unit, is_wide});
  if (is_wide) wide_.push_back(number);
  if (number >= defined_ && !is_wide && lack > 0) broken_.add(number);
}

void Repair::shift(int sum, long weight) {
  Tracked& tracked = sums_[sum];
  const long before = std::exchange(tracked.lack, tracked.lack - weight);
  if (sum < defined_ || tracked.is_wide) return;
  harm_ += tracked.importance * static_cast<double>(std::max(0L, tracked.lack) - std::max(0L, before));
  if ((before > 0) != (tracked.lack > 0)) before > 0 ? broken_.remove(sum) : broken_.add(sum);
}

// The defined variables follow.
void Repair::flip(int variable) {
  for (std::vector<int> waiting{variable}; !waiting.empty();) {
    const int next = waiting.back();
    waiting.pop_back();
    const int definition = next - conditions_.site_count();
    if (definition >= 0 && values_[next] == (sums_[definition].lack <= 0)) continue;
    values_[next] = !values_[next];
    const Literal literal = literal_of(next, values_[next]);
    for (const Literal each : {literal, negation(literal)}) {
      for (const auto& [sum, weight] : uses_[each]) {
        shift(sum, each == literal ? weight : -weight);
        if (sum < defined_ && values_[conditions_.site_count() + sum] != (sums_[sum].lack <= 0))
          waiting.push_back(conditions_.site_count() + sum);
      }
      work_ += 8 + 3 * static_cast<double>(uses_[each].size());
    }
  }
}

// What flipping the site would add to the weighted lack of the narrow sums.
double Repair::harm_of(int site) {
  if (feeds_definition_[site]) {
    harm_ = 0;
    flip(site);
    const double harm = harm_;
    flip(site);
    return harm;
  }
  double harm = 0;
  const Literal now = literal_of(site, values_[site]);
  for (const Literal each : {now, negation(now)}) {
    for (const auto& [sum, weight] : uses_[each]) {
      const Tracked& tracked = sums_[sum];
      const long lack = tracked.lack + (each == now ? weight : -weight);
      if (!tracked.is_wide)
        harm += tracked.importance * static_cast<double>(std::max(0L, lack) - std::max(0L, tracked.lack));
    }
    work_ += 4 + static_cast<double>(uses_[each].size());
  }
  return harm;
}

// A site whose flip would move a false literal towards being true.
int Repair::site_behind(Literal wanted) {
  while (variable_of(wanted) >= conditions_.site_count()) {
    const std::vector<Term>& terms = sums_[variable_of(wanted) - conditions_.site_count()].sum.terms;
    std::size_t i = random_.pick(terms.size());
    while (holds(terms[i].literal) == value_of(wanted)) i = (i + 1) % terms.size();
    wanted = value_of(wanted) ? terms[i].literal : negation(terms[i].literal);
    work_ += 10;
  }
  return variable_of(wanted);
}

// Flips the best of a sample of the sites that would help the sum. Those just flipped are a last resort.
void Repair::mend(int sum) {
  const std::vector<Term>& terms = sums_[sum].sum.terms;
  if (terms.empty()) return;
  const long rest = 2 + random_.pick(2);
  int best = -1;
  std::tuple<bool, double, long> best_rank;
  int left = most_candidates;
  const auto consider = [&](Literal literal) {
    ++work_;
    if (holds(literal)) return;
    --left;
    const int site = site_behind(literal);
    const std::tuple rank(steps_ - flipped_at_[site] < rest, harm_of(site) / charges_[site],
                          flipped_at_[site]);
    if (best < 0 || rank < best_rank) std::tie(best, best_rank) = std::tie(site, rank);
  };
  // A wide sum that limits the pieces is helped only by the few sites that are used.
  const bool is_a_limit =
      sums_[sum].is_wide && terms.size() == conditions_.sites.size() && !value_of(terms[0].literal);
  for (int i = 0, size = static_cast<int>(used_sites_.size());
       is_a_limit && i < std::min(size, most_candidates); ++i) {
    const Literal literal =
        terms[size <= most_candidates ? used_sites_.items()[i] : used_sites_.any(random_)].literal;
    consider(literal);
  }
  const bool is_short = terms.size() <= most_candidates;
  for (int tries = 0; !is_a_limit && !is_short && left > 0 && tries < 4 * most_candidates; ++tries)
    consider(terms[random_.pick(terms.size())].literal);
  const std::size_t start = random_.pick(terms.size());
  const bool must_scan = best < 0;
  for (std::size_t i = 0; must_scan && left > 0 && i < terms.size(); ++i)
    consider(terms[(start + i) % terms.size()].literal);
  if (best < 0) return;
  flip(best);
  values_[best] ? used_sites_.add(best) : used_sites_.remove(best);
  flipped_at_[best] = ++steps_;
}

std::optional<Values> Repair::improve(long budget, long enough, double work) {
  std::optional<Values> best;
  const auto set_budget = [&](long most) {
    const long need = total_charge_ - std::min(most, total_charge_);
    shift(defined_, std::exchange(sums_[defined_].sum.need, need) - need);
  };
  set_budget(budget);
  try {
    for (work_ = 0; work_ < work;) {
      const double before = work_++;
      if (const auto wide =
              std::find_if(wide_.rbegin(), wide_.rend(), [&](int sum) { return sums_[sum].lack > 0; });
          wide != wide_.rend()) {
        mend(*wide);
      } else if (!broken_.empty()) {
        mend(broken_.any(random_));
        for (int i = 0; i < std::min<int>(static_cast<int>(broken_.size()), most_candidates); ++i, ++work_)
          ++sums_[broken_.size() <= most_candidates ? broken_.items()[i] : broken_.any(random_)].importance;
      } else if (std::vector<Sum> objections = conditions_.objections(values_); !objections.empty()) {
        work_ += conditions_.length();
        if (sums_.size() + objections.size() > defined_ + conditions_.required.size() + most_objections)
          break;
        for (Sum& objection : objections) track(std::move(objection));
      } else {
        best = values_;
        const long cost = total_charge_ - sums_[defined_].sum.need + sums_[defined_].lack;
        if (cost <= enough) break;
        set_budget(cost - 1);
        work_ += static_cast<double>(values_.size()) / 64;
      }
      tick(static_cast<std::size_t>(work_ - before));
    }
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the best so far still counts
  }
  return best;
}

}  // namespace truce::conditions
