#include "heuristics/packing.hpp"

#include <algorithm>
#include <bit>

#include "run/run.hpp"

namespace truce::heuristics {
namespace {

pb::Minimisation resisting_part(const pb::Minimisation& problem) {
  const pb::PbFormula& formula = problem.formula;
  pb::Minimisation part{
      {.sites = formula.sites, .groups = formula.groups, .definitions = formula.definitions},
      problem.objective};
  for (const pb::Constraint* constraint : resisting_constraints(problem))
    part.formula.required.push_back(*constraint);
  return part;
}

}  // namespace

std::vector<const pb::Constraint*> resisting_constraints(const pb::Minimisation& problem) {
  const pb::PbFormula& formula = problem.formula;
  std::vector<bool> falls(2L * formula.variables());  // no new piece makes this literal true
  const auto is_falling = [&](const pb::Term& term) { return falls[term.literal]; };
  const auto is_rising = [&](const pb::Term& term) { return falls[pb::negation(term.literal)]; };
  for (int site = 0; site < formula.site_count(); ++site) falls[pb::literal_of(site, false)] = true;
  if (!std::ranges::all_of(problem.objective.terms, is_falling)) return {};
  for (int variable = formula.site_count(); const pb::Constraint& definition : formula.definitions) {
    falls[pb::literal_of(variable)] = std::ranges::all_of(definition.terms, is_falling);
    falls[pb::literal_of(variable++, false)] = std::ranges::all_of(definition.terms, is_rising);
  }
  std::vector<const pb::Constraint*> resisting;
  for (const pb::Constraint& constraint : formula.required) {
    if (std::ranges::all_of(constraint.terms, is_falling)) resisting.push_back(&constraint);
  }
  const auto is_of_sites = [&](const pb::Constraint* each) { return formula.has_only_sites(each->terms); };
  if (std::ranges::all_of(resisting, is_of_sites)) resisting.clear();
  return resisting;
}

Packing::Packing(const pb::Minimisation& problem, Random random)
    : problem_(problem),
      relaxed_(resisting_part(problem)),
      state_(relaxed_, false),
      random_(random),
      reached_(problem.objective.total()) {}

// Tries the unused sites in turn, and uses the first that passes Metropolis's test against this violation.
// Returns false if none does. Most fail on their own constraints, which takes no flip to see.
bool Packing::add_a_piece(long violation, int barred) {
  const std::vector<int>& sites = state_.sites_that_are(false).items();
  const std::size_t size = sites.size();
  for (std::size_t left = size, i = random_.pick(size); left-- > 0; i = i + 1 < size ? i + 1 : 0) {
    const int site = sites[i];
    const long most = violation + std::countr_zero(random_.next()) / coldness_;
    if (site == barred || state_.violation() + state_.own_score_of(site) > most) continue;
    state_.flip(site);
    if (state_.violation() <= most) return true;
    state_.flip(site);
  }
  return false;
}

// Adds a piece if the cost is above the target, and otherwise moves one or takes it off.
void Packing::step(long target) {
  long violation = state_.violation();
  if (state_.cost() > target || state_.sites_that_are(true).empty()) {
    for (long rise = 1; !add_a_piece(violation, -1); rise *= 2) violation += rise;
    return;
  }
  const int moved = state_.sites_that_are(true).any(random_);
  state_.flip(moved);
  if (state_.cost() > target && !add_a_piece(violation, moved)) state_.flip(moved);
}

// Half of the turns look for other solutions of the relaxed problem at the cost that has been reached.
std::optional<Values> Packing::improve(long budget, long enough, Ticks work) {
  coldness_ = random_.pick(3) == 0 ? 6 : 7;
  enough = std::max(enough, 0L);
  const auto below = [&](long cost) { return std::max(enough, problem_.rounded_down(cost - 1)); };
  long target = reached_ <= budget && random_.pick(2) == 0 ? reached_ : below(std::min(reached_, budget + 1));
  std::optional<Values> best;
  const Budget own(work);
  try {
    for (; budget >= enough; tick(20 + state_.take_work())) {
      step(target);
      if (state_.violation() > 0 || state_.cost() > target) continue;
      if (state_.cost() < reached_) target = below(reached_ = state_.cost());
      tick(problem_.formula.required.size());
      if (state_.cost() > budget || !problem_.formula.is_solved_by(state_.values())) continue;
      best = state_.values();
      budget = state_.cost() - 1;
      target = below(state_.cost());
    }
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the best so far still counts
  }
  return best;
}

}  // namespace truce::heuristics
