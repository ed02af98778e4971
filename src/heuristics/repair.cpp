#include "heuristics/repair.hpp"

#include <algorithm>

#include "heuristics/weighting.hpp"
#include "run/run.hpp"

namespace truce::heuristics {
namespace {

constexpr int sample_size = 50;
constexpr int tabu_tenure = 2;

}  // namespace

// The best site to flip, of those that it is shown. Recent flips are undone only as a last resort, and of
// equals the one that has been still for longest is taken.
class Repair::Best {
 public:
  explicit Best(Repair& search)
      : search_(search), recent_(search.steps_ - tabu_tenure - search.random_.pick(2)) {}

  int site = -1;
  int seen = 0;

  [[gnu::always_inline]] void consider(int other) {
    ++seen;
    float score = static_cast<float>(search_.state_.score_of(other)) * search_.worths_[other];
    if (score > score_) return;
    const long flipped_at = search_.flipped_at_[other];
    score = flipped_at > recent_ ? std::numeric_limits<float>::max() : score;
    if (score < score_ || (score == score_ && flipped_at < flipped_at_))
      std::tie(site, score_, flipped_at_) = std::tie(other, score, flipped_at);
  }

 private:
  Repair& search_;
  long recent_;
  float score_ = std::numeric_limits<float>::infinity();
  long flipped_at_ = 0;
};

Repair::Repair(const pb::Minimisation& problem, Random random)
    : state_(problem, true),
      random_(random),
      worths_(problem.formula.sites.size(), 1),
      flipped_at_(worths_.size(), -100) {
  const double mean = problem.objective.typical_charge();
  for (const auto& [literal, charge] : problem.objective.terms) {
    if (pb::variable_of(literal) < problem.formula.site_count())
      worths_[pb::variable_of(literal)] = static_cast<float>(mean / static_cast<double>(charge));
  }
}

void Repair::flip(int site) {
  if (site < 0) return;
  state_.flip(site);
  flipped_at_[site] = ++steps_;
}

// A score by trial is slow, so only a sample of a long constraint is then looked at.
void Repair::repair(int constraint) {
  const std::span<const Assignment::Term> terms = state_.terms_of(constraint);
  const bool samples = std::ssize(terms) > sample_size && !state_.has_scores();
  Best best(*this);
  const auto consider = [&](const Assignment::Term& term) {
    if (!state_.holds(term.literal)) best.consider(state_.site_behind(term.literal, random_));
  };
  for (int tries = 0; samples && best.seen < sample_size && tries < 4 * sample_size; ++tries)
    consider(terms[random_.pick(terms.size())]);
  if (best.site < 0) std::ranges::for_each(terms, consider);
  flip(best.site);
  tick(samples ? 4 * sample_size : 2 * terms.size());
}

// The sample is a stretch of a list whose order the flips keep stirring. The list is copied if a score by
// trial would stir it now.
void Repair::repair(const Assignment::Wide& wide) {
  Best best(*this);
  for (const bool is_used : {false, true}) {
    if (!(is_used ? wide.wants_fewer : wide.wants_more)) continue;
    const std::vector<int>& sites = state_.has_scores()
                                        ? state_.sites_that_are(is_used).items()
                                        : candidates_ = state_.sites_that_are(is_used).items();
    const int enough = best.seen + (state_.has_scores() ? sample_of(sites.size()) : sample_of(0));
    std::size_t looked = 0;
    for (std::size_t i = random_.pick(sites.size()); looked < sites.size() && best.seen < enough;
         ++looked, i = i + 1 < sites.size() ? i + 1 : 0) {
      if (is_used ? wide.gains[sites[i]] < 0 : wide.gains[sites[i]] > 0) best.consider(sites[i]);
    }
    tick(looked);
  }
  flip(best.site);
}

std::optional<Values> Repair::improve(long budget, long enough, Ticks work) {
  std::optional<Values> best;
  state_.set_budget(budget);
  const Budget own(work);
  try {
    for (;; tick(10 + state_.take_work())) {
      const IndexSet& violated = state_.violated();
      if (const Assignment::Wide* wide = state_.violated_wide()) {
        repair(*wide);
      } else if (!violated.empty()) {
        repair(violated.any(random_));
        const bool takes_all = std::ssize(violated) <= sample_size;
        for (int i = 0; i < std::min<int>(static_cast<int>(violated.size()), sample_size); ++i)
          state_.raise_penalty(takes_all ? violated.items()[i] : violated.any(random_));
      } else if (state_.confirm()) {
        best = state_.values();
        if (state_.cost() <= std::max(enough, 0L)) break;
        state_.set_budget(state_.cost() - 1);
      } else if (state_.is_full()) {
        break;
      }
    }
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the best so far still counts
  }
  return best;
}

}  // namespace truce::heuristics
