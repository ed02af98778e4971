// The state of a local search: a value for every variable, with each constraint's deficit kept up to date.
#pragma once

#include <span>

#include "base/index_set.hpp"
#include "base/random.hpp"
#include "pb/formula.hpp"

namespace truce::heuristics {

using pb::Literal;
using pb::Values;

/// Only sites are flipped, and the defined variables follow. Each constraint has a penalty, and the violation
/// is the sum of penalty times deficit.
///
/// A wide constraint, such as one on the number of pieces, has most of the sites of a group. Those are kept
/// apart, and are no part of the violation. The budget on the cost is the first of them if only sites are
/// charged, and is otherwise an ordinary constraint.
class Assignment {
 public:
  struct Wide {
    std::vector<long> gains;  ///< what each site adds to the true weight by being used
    long deficit;
    bool wants_more = false;   ///< some gain is positive
    bool wants_fewer = false;  ///< some gain is negative
  };

  /// With `keeps_scores`, `score_of` takes constant time where there are no definitions, and a flip is
  /// slower. The problem must outlive this object. No site is used at first.
  Assignment(const pb::Minimisation& to_solve, bool keeps_scores);

  const pb::Minimisation& problem;

  [[nodiscard]] bool holds(Literal literal) const { return is_true_[literal] != 0; }
  [[nodiscard]] bool is_used(int site) const { return holds(pb::literal_of(site)); }
  [[nodiscard]] const Values& values() const { return values_; }
  [[nodiscard]] long cost() const { return cost_; }
  [[nodiscard]] long violation() const { return violation_; }
  [[nodiscard]] const IndexSet& violated() const { return violated_; }
  [[nodiscard]] const IndexSet& sites_that_are(bool used) const { return sites_[used ? 1 : 0]; }
  [[nodiscard]] const std::vector<Wide>& wide() const { return wide_; }
  /// The last wide constraint that is violated, or null.
  [[nodiscard]] const Wide* violated_wide() const;

  struct Term {
    Literal literal;
    int weight;
  };
  [[nodiscard]] std::span<const Term> terms_of(int constraint) const {
    return std::span(terms_).subspan(rows_[constraint].start, rows_[constraint].length);
  }

  void flip(int site);
  void assign(const Values& values);
  [[nodiscard]] bool has_scores() const { return !scores_.empty(); }
  /// What flipping the site would add to the violation.
  long score_of(int site) { return scores_.empty() ? score_by_trial(site) : scores_[site]; }
  /// The part of that in the constraints that have the site itself.
  long own_score_of(int site);
  /// A site whose flip would move a false literal towards being true.
  int site_behind(Literal wanted, Random& random);

  void set_budget(long most_cost);
  /// The constraint must be violated.
  void raise_penalty(int constraint);
  /// For an assignment with no violation: whether it is a solution. If not, it gains constraints that it
  /// violates, unless it has too many.
  bool confirm();
  [[nodiscard]] bool is_full() const;

  /// The steps since this was last called, in ticks.
  std::size_t take_work() { return std::exchange(work_, 0); }

 private:
  struct Row {
    long deficit;  // the degree, less the true weight
    long penalty;
    std::size_t start;
    int length;
    int heaviest;
    Literal true_literals;  // by exclusive or, so that it names a lone one
    bool is_clause;
  };
  struct Use {
    int row;
    int weight;
  };

  void track(const pb::Constraint& constraint);
  void track_wide(const pb::Constraint& constraint);
  void set(Literal literal);
  void shift(int row, long weight);
  void rescore(const Row& row, long old_deficit, Literal changed);
  void add_scores(const Row& row, long deficit, long penalty);
  long score_by_trial(int site);

  const int sites_count_;
  const int defined_;  // this many rows are definitions
  std::vector<long> charges_;
  Values values_;
  std::vector<std::uint8_t> is_true_;  // the same by literal, which is quicker to read
  std::vector<Row> rows_;
  std::vector<Term> terms_;
  std::vector<std::vector<Use>> uses_;  // of each literal
  std::vector<Wide> wide_;
  std::vector<long> scores_;
  std::vector<int> unsettled_;  // definitions whose variables may have the wrong value
  IndexSet violated_;
  std::array<IndexSet, 2> sites_;
  bool has_wide_budget_;
  long total_;  // of the charges
  long budget_;
  long cost_ = 0;
  long violation_ = 0;
  std::size_t work_ = 0;
};

}  // namespace truce::heuristics
