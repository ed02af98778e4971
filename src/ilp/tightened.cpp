#include "ilp/tightened.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort_by.hpp"
#include "ilp/zero_half.hpp"

namespace truce::ilp {
namespace {

// The distance by which the point lies beyond the constraint.
double depth_of(const Constraint& constraint, std::span<const double> point) {
  auto deficit = static_cast<double>(constraint.degree);
  for (const auto& [literal, weight] : constraint.terms)
    deficit -= static_cast<double>(weight) * value_at(literal, point);
  tick(4 + constraint.terms.size());
  if (deficit <= 0) return deficit;
  double norm = 1e-9;
  for (const pb::Term& term : constraint.terms) norm += std::pow(static_cast<double>(term.weight), 2);
  return deficit / std::sqrt(norm);
}

}  // namespace

// Where there are far more constraints than variables, few of them can matter at once. The implied ones
// then start as rows, or else the longest. If the definitions are very many, as where pieces block each
// other, the implied constraints stand in for them, and they are left to propagation.
TightenedRelaxation::TightenedRelaxation(const pb::Minimisation& problem, TreeLog* log)
    : problem_(problem),
      log_(log),
      pool_(problem.formula.all_constraints()),
      conflicts_(std::make_shared<ConflictGraph>(problem.formula.variables(), pool_)),
      simplex_(problem.objective.by_literal(problem.formula.variables())),
      is_true_(2 * static_cast<std::size_t>(problem.formula.variables())) {
  constexpr std::size_t definitions_per_site = 10;
  const std::size_t most_first_rows = 2 * is_true_.size();
  std::ranges::move(conflicts_->clique_cover(), std::back_inserter(pool_));
  std::erase(pool_, Constraint());
  for (std::size_t i = 0; log_ != nullptr && i < pool_.size(); ++i) log_->derive(pool_[i]);
  std::vector<Constraint> first = problem.formula.implied;
  std::erase(first, Constraint());
  std::vector<Constraint> rest;
  const bool are_few = pool_.size() <= most_first_rows;
  const bool leaves_definitions = !first.empty() && problem.formula.definitions.size() >
                                                        definitions_per_site * problem.formula.sites.size();
  for (Constraint& constraint : pool_) {
    const bool is_first = are_few || (problem.formula.implied.empty() && constraint.terms.size() > 2);
    if (!leaves_definitions || problem.formula.has_only_sites(constraint.terms))
      (is_first ? first : rest).push_back(std::move(constraint));
  }
  if (first.size() > most_first_rows) {
    sort_down_by(first, [](const Constraint& each) { return each.terms.size(); });
    std::move(first.begin() + static_cast<long>(most_first_rows), first.end(), std::back_inserter(rest));
    first.resize(most_first_rows);
  }
  pool_ = std::move(rest);
  add(std::move(first));
  kept_rows_ = pool_.empty() ? rows_.size() : 0;
}

void TightenedRelaxation::add(std::vector<Constraint> rows) {
  const ScopedLimits none(nullptr);  // the two lists of rows must stay in step
  simplex_.add_rows(rows);
  std::ranges::move(rows, std::back_inserter(rows_));
}

TightenedRelaxation::Solution TightenedRelaxation::solve(const pb::Propagator& node, long most_cost,
                                                         int most_iterations, const Run& run) {
  for (Literal literal = 0; literal < std::ssize(is_true_); ++literal) {
    if (std::exchange(is_true_[literal], node.is_true(literal)) ==
        static_cast<std::uint8_t>(node.is_true(literal)))
      continue;
    const int variable = pb::variable_of(literal);
    simplex_.set_range(variable, node.is_true(pb::literal_of(variable)),
                       !node.is_true(pb::literal_of(variable, false)));
  }
  const double limit = static_cast<double>(most_cost) * (1 + 1e-7) + 0.01;
  for (const double most : {limit, 1e30}) {
    const Simplex::Outcome outcome = simplex_.solve(most, most_iterations, run);
    if (outcome == Simplex::Outcome::infeasible) {
      DualBound bound(rows_, simplex_.ray(), node, true);
      if (bound.exceeds(0)) return {std::move(bound), limit, false};
    }
    Solution solution{
        {rows_, simplex_.duals(), node, false}, simplex_.cost(), outcome == Simplex::Outcome::optimal};
    // The solver perturbs its costs, so it may have stopped at the limit too soon.
    if (solution.is_optimal || solution.bound.exceeds(most_cost) || solution.cost < limit - 0.5 ||
        most > limit)
      return solution;
  }
  __builtin_unreachable();
}

bool TightenedRelaxation::add_best(std::vector<Constraint>& candidates, std::size_t most,
                                   double least_depth) {
  std::vector<std::pair<double, std::size_t>> violated;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (const double depth = depth_of(candidates[i], point()); depth > least_depth)
      violated.emplace_back(-depth, i);
  }
  if (violated.empty()) return false;
  std::ranges::sort(violated);
  // A variable is in only a few of the new rows, so that they cut in different directions.
  constexpr int most_uses = 4;
  std::vector<int> uses(point().size());
  std::vector<Constraint> chosen;
  for (std::size_t i = 0; i < violated.size() && chosen.size() < most; ++i) {
    Constraint& candidate = candidates[violated[i].second];
    long used = 0;
    for (const pb::Term& term : candidate.terms) used += uses[pb::variable_of(term.literal)];
    if (used > most_uses * std::ssize(candidate.terms) || std::ranges::count(chosen, candidate) > 0) continue;
    for (const pb::Term& term : candidate.terms) ++uses[pb::variable_of(term.literal)];
    chosen.push_back(std::exchange(candidate, {}));
  }
  std::erase(candidates, Constraint());
  add(std::move(chosen));
  return true;
}

bool TightenedRelaxation::add_from_pool() {
  return add_best(pool_, point().size(), 1e-4);
}

bool TightenedRelaxation::add_cuts(long most_cost) {
  constexpr double least_depth = 0.02;
  std::vector<Constraint> cuts = conflicts_->violated_cliques(point());
  for (std::size_t i = 0; log_ != nullptr && i < cuts.size(); ++i) log_->derive(cuts[i]);
  const Constraint budget = problem_.objective.within(most_cost);
  std::vector<const Constraint*> rows{&budget};
  for (const Constraint& row : rows_) rows.push_back(&row);
  std::vector<std::vector<int>> sums = zero_half_sums(rows, point());
  sort_by(sums, &std::vector<int>::size);
  sums.resize(std::min(sums.size(), point().size()));
  for (const std::vector<int>& sum : sums) {
    std::vector<const Constraint*> added;
    for (const int row : sum) added.push_back(rows[row]);
    cuts.push_back(half_of_sum(added, point()));
    if (log_ != nullptr) log_->derive_half(cuts.back(), added, point());
  }
  const auto old_rows = std::ssize(rows_);
  const bool has_cut = add_best(cuts, 10 + point().size() / 4, least_depth);
  cuts_.insert(rows_.begin() + old_rows, rows_.end());
  return has_cut;
}

std::vector<Constraint> TightenedRelaxation::take_rows(const std::function<bool(int)>& is_taken) {
  const ScopedLimits none(nullptr);
  std::vector<int> numbers;
  std::vector<Constraint> taken;
  for (auto row = static_cast<int>(kept_rows_); row < std::ssize(rows_); ++row) {
    if (!is_taken(row)) continue;
    numbers.push_back(row);
    taken.push_back(std::exchange(rows_[row], {}));
  }
  std::erase(rows_, Constraint());
  if (!numbers.empty()) simplex_.remove_rows(numbers);
  return taken;
}

void TightenedRelaxation::drop_slack_rows() {
  std::ranges::move(take_rows([&](int row) { return simplex_.is_slack(row); }), std::back_inserter(pool_));
}

void TightenedRelaxation::drop_cuts() {
  take_rows([&](int row) { return cuts_.contains(rows_[row]); });
  std::erase_if(pool_, [&](const Constraint& constraint) { return cuts_.contains(constraint); });
}

}  // namespace truce::ilp
