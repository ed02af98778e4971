#include "heuristics/covering.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "heuristics/weighting.hpp"
#include "run/run.hpp"

namespace truce::heuristics {
namespace {

constexpr int low_bits = 255;
static_assert(sample_of(1 << 30) <= low_bits);

// Floats that are not negative are in the order of their bits, and integers are quicker to compare.
int order_of(int penalties, float worth) {
  return std::bit_cast<int>(static_cast<float>(penalties) * worth);
}

}  // namespace

bool Covering::applies(const pb::Minimisation& problem) {
  const pb::PbFormula& formula = problem.formula;
  if (!formula.is_linear() || !formula.definitions.empty() ||
      std::ssize(problem.objective.terms) != formula.variables())
    return false;
  const std::vector<long> charges = problem.objective.by_literal(formula.variables());
  return std::ranges::all_of(formula.required, [&](const pb::Constraint& clause) {
    return clause.degree == 1 && !clause.terms.empty() &&
           std::ranges::all_of(clause.terms, [&](const pb::Term& term) { return charges[term.literal] > 0; });
  });
}

Covering::Covering(const pb::Minimisation& problem, Random random)
    : problem_(problem),
      random_(random),
      typical_charge_(static_cast<float>(problem.objective.typical_charge())),
      rows_(problem.formula.required.size()),
      bare_(rows_.size()),
      changed_(rows_.size() + 1),
      charged_(problem.formula.variables()),
      worths_(charged_.size()),
      gains_(charged_.size()),
      dropped_at_(charged_.size(), -100),
      places_(std::max<std::size_t>(charged_.size(), low_bits + 1)),
      losses_(charged_.size()),
      cover_worths_(charged_.size()) {
  pb::Values none(charged_.size());
  for (const pb::Term& term : problem.objective.terms) {
    const int column = pb::variable_of(term.literal);
    charged_[column] = term;
    worths_[column] = typical_charge_ / static_cast<float>(term.weight);
    none[column] = !pb::value_of(term.literal);
  }
  rows_of_.starts.resize(charged_.size() + 1);
  for (const pb::Constraint& clause : problem.formula.required) {
    tick(3 * clause.terms.size());
    for (const pb::Term& term : clause.terms)
      ++rows_of_.starts[columns_of_.items.emplace_back(pb::variable_of(term.literal))];
    columns_of_.starts.push_back(static_cast<int>(columns_of_.items.size()));
  }
  std::partial_sum(rows_of_.starts.begin(), rows_of_.starts.end(), rows_of_.starts.begin());
  rows_of_.items.resize(columns_of_.items.size());
  for (int row = static_cast<int>(rows_.size()) - 1; row >= 0; --row) {
    for (const int column : columns_of_[row]) rows_of_.items[--rows_of_.starts[column]] = row;
  }
  start_from(none);
}

void Covering::start_from(const pb::Values& values) {
  cover_.clear();
  cost_ = raised_ = 0;
  for (int row = 0; row < std::ssize(rows_); ++row) {
    rows_[row] = {0, 0, 1};
    if (!bare_.has(row)) bare_.add(row);
  }
  for (int column = 0; column < std::ssize(charged_); ++column)
    gains_[column] = static_cast<int>(rows_of_[column].size());
  for (int column = 0; column < std::ssize(charged_); ++column) {
    if (pb::holds(charged_[column].literal, values)) add(column);
  }
}

inline void Covering::add_gains(int row, int amount) {
  int* const gains = gains_.data();
  for (const int column : columns_of_[row]) gains[column] += amount;
  work_ += 2 + columns_of_[row].size() / 4;
}

// In these two loops, a row with no lone column adds 0 to some loss, which is quicker than a test.
inline void Covering::add(int column) {
  const int place = places_[column] = static_cast<int>(cover_.size());
  cover_.push_back(column);
  losses_[place] = gains_[column];
  cover_worths_[place] = worths_[column];
  cost_ += charged_[column].weight;
  int changes = 0;
  for (const int number : rows_of_[column]) {
    Row& row = rows_[number];
    const int if_lone = -static_cast<int>(row.covered == 1);
    losses_[places_[row.columns & (if_lone | low_bits)]] -= row.penalty & if_lone;
    changed_[changes] = number;
    changes += static_cast<int>(row.covered++ == 0);
    row.columns ^= column;
  }
  for (const int row : std::span(changed_).first(changes)) {
    bare_.remove(row);
    add_gains(row, -rows_[row].penalty);
  }
  work_ += 6 + 3 * rows_of_[column].size() / 2;
}

inline void Covering::drop(int place) {
  const int column = std::exchange(cover_[place], cover_.back());
  places_[cover_.back()] = place;
  cover_.pop_back();
  losses_[place] = losses_[cover_.size()];
  cover_worths_[place] = cover_worths_[cover_.size()];
  dropped_at_[column] = steps_;
  cost_ -= charged_[column].weight;
  int changes = 0;
  for (const int number : rows_of_[column]) {
    Row& row = rows_[number];
    row.columns ^= column;
    changed_[changes] = number;
    changes += static_cast<int>(--row.covered == 0);
    const int if_lone = -static_cast<int>(row.covered == 1);
    losses_[places_[row.columns & (if_lone | low_bits)]] += row.penalty & if_lone;
  }
  for (const int row : std::span(changed_).first(changes)) {
    bare_.add(row);
    add_gains(row, rows_[row].penalty);
  }
  work_ += 6 + 3 * rows_of_[column].size() / 2;
}

// Of equals it takes the one that has been out for longest. One that has just left is a last resort.
inline int Covering::best_to_add(int row) {
  constexpr int tabu_tenure = 2;
  long best_key = -1;
  int best = 0;
  for (const int column : columns_of_[row]) {
    const long age = steps_ - dropped_at_[column];
    const long gain = order_of(gains_[column], worths_[column]) & -static_cast<int>(age >= tabu_tenure);
    const long key = gain << 32 | static_cast<std::uint32_t>(age);
    best = key > best_key ? column : best;
    best_key = std::max(best_key, key);
  }
  work_ += 8 + columns_of_[row].size();
  return best;
}

// It looks at a stretch of the cover, whose order the steps keep stirring, and passes over the newest column.
// The low bits of a key name the place, and so break ties at random.
inline int Covering::best_to_drop() {
  const int older = std::max(1, static_cast<int>(cover_.size()) - 1);
  const int length = std::min(older, sample_of(older));
  const int first = std::clamp(random_.pick(older + length) - length, 0, older - length);
  const int salt = random_.pick(low_bits + 1);
  const int* const losses = &losses_[first];
  const float* const worths = &cover_worths_[first];
  int least = std::numeric_limits<int>::max();
#pragma omp simd reduction(min : least)
  for (int i = 0; i < length; ++i)
    least = std::min(least, (order_of(losses[i], worths[i]) & ~low_bits) | (i ^ salt));
  work_ += 8 + length / 6;
  return first + ((least & low_bits) ^ salt);
}

pb::Values Covering::values() const {
  pb::Values values(charged_.size());
  for (int column = 0; column < std::ssize(charged_); ++column)
    values[column] = !pb::value_of(charged_[column].literal);
  for (const int column : cover_) values[column].flip();
  return values;
}

// Until the budget is used, it only adds columns. Then it swaps them, and raises one penalty each time.
void Covering::step(long budget) {
  constexpr int most_raised = 1 << 30;  // so that no sum of penalties overflows
  const bool is_full = cost_ > 0 && static_cast<float>(budget - cost_) < typical_charge_ / 2;
  ++steps_;
  if (is_full) drop(best_to_drop());
  add(best_to_add(bare_.any(random_)));
  if (!is_full || bare_.empty()) return;
  const int row = bare_.any(random_);
  ++rows_[row].penalty;
  add_gains(row, 1);
  if (++raised_ == most_raised) start_from(values());
}

std::optional<pb::Values> Covering::improve(long budget, long enough, Ticks work) {
  std::optional<pb::Values> best;
  const Budget own(work);
  try {
    for (budget = problem_.rounded_down(budget); budget >= 0; tick(std::exchange(work_, 0))) {
      if (cost_ > budget) {
        drop(best_to_drop());
      } else if (!bare_.empty()) {
        step(budget);
      } else {
        best = values();
        work_ += charged_.size();
        if (cost_ <= enough) break;
        budget = problem_.rounded_down(cost_ - 1);
      }
    }
  } catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the best so far still counts
  }
  return best;
}

}  // namespace truce::heuristics
