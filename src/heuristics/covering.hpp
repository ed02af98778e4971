// Row weighting (see weighting.hpp) for a set cover, such as a dominating set or a vertex cover. Its steps
// are several times as quick as those of Repair, since its state is small and its loops hardly branch.
#pragma once

#include <optional>
#include <span>

#include "base/index_set.hpp"
#include "base/random.hpp"
#include "base/ticks.hpp"
#include "pb/formula.hpp"

namespace truce::heuristics {

/// A row is a clause. A column is a variable, and is in the cover when its charged literal is true.
class Covering {
 public:
  /// Whether the constraints are all clauses of charged literals.
  static bool applies(const pb::Minimisation& problem);

  /// The problem must outlive this object. The cover is empty at first.
  Covering(const pb::Minimisation& problem, Random random);

  void start_from(const pb::Values& values);
  std::optional<pb::Values> improve(long budget, long enough, Ticks work);

 private:
  // Lists of numbers, end to end.
  struct Lists {
    std::vector<int> starts{0};
    std::vector<int> items;

    std::span<const int> operator[](int list) const {
      return {items.data() + starts[list], items.data() + starts[list + 1]};
    }
  };
  struct Row {
    int covered;  // by this many columns
    int columns;  // those, by exclusive or, so that it names a lone one
    int penalty;
  };

  void step(long budget);
  void add(int column);
  void drop(int place);
  void add_gains(int row, int amount);
  int best_to_add(int row);
  int best_to_drop();
  [[nodiscard]] pb::Values values() const;

  const pb::Minimisation& problem_;
  Random random_;
  const float typical_charge_;
  Lists columns_of_, rows_of_;
  std::vector<Row> rows_;
  IndexSet bare_;             // the rows that are not covered
  std::vector<int> changed_;  // room for the rows of one column

  // By column.
  std::vector<pb::Term> charged_;
  std::vector<float> worths_;  // the inverse of its charge
  std::vector<int> gains_;     // the penalties of its bare rows
  std::vector<long> dropped_at_;
  std::vector<int> places_;  // in the cover, if it is there

  // By place in the cover, where the newest column is last.
  std::vector<int> cover_;
  std::vector<int> losses_;  // the penalties of the rows that it alone covers
  std::vector<float> cover_worths_;

  long cost_ = 0;
  long steps_ = 0;
  Ticks work_ = 0;  // not yet counted
  int raised_ = 0;  // the sum of all rises in the penalties
};

}  // namespace truce::heuristics
