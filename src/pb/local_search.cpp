#include "pb/local_search.hpp"

#include <algorithm>

#include "run/run.hpp"

namespace truce::pb {
namespace {

constexpr int most_candidates = 64;
constexpr int most_lazy_cuts = 20'000;  // that are kept as constraints

}  // namespace

WeightedLocalSearch::WeightedLocalSearch(const PbFormula& formula, const LinearObjective& charges,
                                         Random random)
    : formula_(formula),
      defined_(static_cast<int>(formula.definitions.size())),
      total_charge_(charges.total()),
      random_(random),
      values_(formula.variables()),
      uses_(2 * values_.size()),
      feeds_definition_(values_.size()),
      charges_(formula.site_count(), 1),
      violated_(defined_ + 1 + formula.required.size() + most_lazy_cuts),
      used_sites_(formula.sites.size()),
      flipped_at_(formula.sites.size(), -most_candidates) {
  for (const Constraint& definition : formula.definitions) {
    track(definition);
    values_[formula.site_count() + constraints_.size() - 1] = constraints_.back().deficit <= 0;
    for (const Term& term : definition.terms) feeds_definition_[variable_of(term.literal)] = true;
  }
  Constraint saved{charges.terms};
  for (Term& term : saved.terms) {
    term.literal = negation(term.literal);
    if (variable_of(term.literal) < formula.site_count())
      charges_[variable_of(term.literal)] = static_cast<double>(term.weight) *
                                            static_cast<double>(saved.terms.size()) /
                                            static_cast<double>(total_charge_);
  }
  track(std::move(saved));
  for (const Constraint& constraint : formula.required) track(constraint);
}

void WeightedLocalSearch::track(Constraint constraint) {
  const auto number = static_cast<int>(constraints_.size());
  long deficit = constraint.degree;
  bool is_of_sites = true;
  for (const Term& term : constraint.terms) {
    uses_[term.literal].push_back({number, term.weight});
    deficit -= holds(term.literal) ? term.weight : 0;
    is_of_sites = is_of_sites && variable_of(term.literal) < formula_.site_count();
  }
  tick(4 * constraint.terms.size());
  const bool is_large =
      std::ssize(constraint.terms) * formula_.groups >= formula_.site_count() && constraint.degree > 1;
  const bool is_wide = is_of_sites && (number == defined_ || (number > defined_ && is_large));
  const double unit = constraint.terms.empty()
                          ? 1
                          : static_cast<double>(std::ranges::min(constraint.terms, {}, &Term::weight).weight);
  constraints_.push_back({std::move(constraint), deficit, 1 / unit, is_wide});
  if (is_wide) wide_.push_back(number);
  if (number >= defined_ && !is_wide && deficit > 0) violated_.add(number);
}

void WeightedLocalSearch::shift(int constraint, long weight) {
  Tracked& tracked = constraints_[constraint];
  const long before = std::exchange(tracked.deficit, tracked.deficit - weight);
  if (constraint < defined_ || tracked.is_wide) return;
  score_ += tracked.penalty * static_cast<double>(std::max(0L, tracked.deficit) - std::max(0L, before));
  if ((before > 0) != (tracked.deficit > 0))
    before > 0 ? violated_.remove(constraint) : violated_.add(constraint);
}

// Flips the variable, and then every defined variable that must change with it.
void WeightedLocalSearch::flip(int variable) {
  for (std::vector<int> waiting{variable}; !waiting.empty();) {
    const int next = waiting.back();
    waiting.pop_back();
    const int definition = next - formula_.site_count();
    if (definition >= 0 && values_[next] == (constraints_[definition].deficit <= 0)) continue;
    values_[next] = !values_[next];
    const Literal literal = literal_of(next, values_[next]);
    for (const Literal each : {literal, negation(literal)}) {
      for (const auto& [constraint, weight] : uses_[each]) {
        shift(constraint, each == literal ? weight : -weight);
        if (constraint < defined_ &&
            values_[formula_.site_count() + constraint] != (constraints_[constraint].deficit <= 0))
          waiting.push_back(formula_.site_count() + constraint);
      }
      work_ += 8 + 3 * static_cast<double>(uses_[each].size());
    }
  }
}

// What flipping the site would add to the sum of penalty times deficit. Wide constraints are left out.
double WeightedLocalSearch::score_of(int site) {
  if (feeds_definition_[site]) {
    score_ = 0;
    flip(site);
    const double score = score_;
    flip(site);
    return score;
  }
  double score = 0;
  const Literal now = literal_of(site, values_[site]);
  for (const Literal each : {now, negation(now)}) {
    for (const auto& [constraint, weight] : uses_[each]) {
      const Tracked& tracked = constraints_[constraint];
      const long deficit = tracked.deficit + (each == now ? weight : -weight);
      if (!tracked.is_wide)
        score += tracked.penalty * static_cast<double>(std::max(0L, deficit) - std::max(0L, tracked.deficit));
    }
    work_ += 4 + static_cast<double>(uses_[each].size());
  }
  return score;
}

// A site whose flip would move a false literal towards being true.
int WeightedLocalSearch::site_behind(Literal wanted) {
  while (variable_of(wanted) >= formula_.site_count()) {
    const std::vector<Term>& terms =
        constraints_[variable_of(wanted) - formula_.site_count()].constraint.terms;
    std::size_t i = random_.pick(terms.size());
    while (holds(terms[i].literal) == value_of(wanted)) i = (i + 1) % terms.size();
    wanted = value_of(wanted) ? terms[i].literal : negation(terms[i].literal);
    work_ += 10;
  }
  return variable_of(wanted);
}

// Flips the best of a sample of the sites that would help the constraint. Recent flips are undone only as a
// last resort.
void WeightedLocalSearch::repair(int constraint) {
  const std::vector<Term>& terms = constraints_[constraint].constraint.terms;
  if (terms.empty()) return;
  const long tabu_tenure = 2 + random_.pick(2);
  int best = -1;
  std::tuple<bool, double, long> best_rank;
  int left = most_candidates;
  const auto consider = [&](Literal literal) {
    ++work_;
    if (holds(literal)) return;
    --left;
    const int site = site_behind(literal);
    const std::tuple rank(steps_ - flipped_at_[site] < tabu_tenure, score_of(site) / charges_[site],
                          flipped_at_[site]);
    if (best < 0 || rank < best_rank) std::tie(best, best_rank) = std::tie(site, rank);
  };
  // A wide constraint that limits the pieces is helped only by the few sites that are used.
  const bool is_a_limit = constraints_[constraint].is_wide && terms.size() == formula_.sites.size() &&
                          !value_of(terms[0].literal);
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

std::optional<Values> WeightedLocalSearch::improve(long budget, long enough, double work) {
  std::optional<Values> best;
  const auto set_budget = [&](long most) {
    const long degree = total_charge_ - std::min(most, total_charge_);
    shift(defined_, std::exchange(constraints_[defined_].constraint.degree, degree) - degree);
  };
  set_budget(budget);
  try {
    for (work_ = 0; work_ < work;) {
      const double before = work_++;
      if (const auto wide =
              std::find_if(wide_.rbegin(), wide_.rend(),
                           [&](int constraint) { return constraints_[constraint].deficit > 0; });
          wide != wide_.rend()) {
        repair(*wide);
      } else if (!violated_.empty()) {
        repair(violated_.any(random_));
        for (int i = 0; i < std::min<int>(static_cast<int>(violated_.size()), most_candidates); ++i, ++work_)
          ++constraints_[violated_.size() <= most_candidates ? violated_.items()[i] : violated_.any(random_)]
                .penalty;
      } else if (std::vector<Constraint> lazy_cuts = formula_.lazy_cuts(values_); !lazy_cuts.empty()) {
        work_ += formula_.length();
        if (constraints_.size() + lazy_cuts.size() > defined_ + formula_.required.size() + most_lazy_cuts)
          break;
        for (Constraint& cut : lazy_cuts) track(std::move(cut));
      } else {
        best = values_;
        const long cost =
            total_charge_ - constraints_[defined_].constraint.degree + constraints_[defined_].deficit;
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

}  // namespace truce::pb
