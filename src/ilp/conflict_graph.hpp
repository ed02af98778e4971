// The conflict graph of a list of constraints (Atamturk, Nemhauser and Savelsbergh, 2000). Its vertices are
// literals, and two are joined if they cannot both be true. At most one literal of a clique is true, and that
// says far more to a linear relaxation than the pairs do.
#pragma once

#include <span>

#include "pb/formula.hpp"

namespace truce::ilp {

using pb::Constraint;
using pb::Literal;

/// The value of a literal at a point of the relaxation, which has a number from 0 to 1 for each variable.
inline double value_at(Literal literal, std::span<const double> point) {
  return pb::value_of(literal) ? point[pb::variable_of(literal)] : 1 - point[pb::variable_of(literal)];
}

class ConflictGraph {
 public:
  /// Takes from the list the constraints that only state conflicts. They must be simplified. One that says
  /// "this clause, or else all of these" is first split into clauses.
  ConflictGraph(int variables, std::vector<Constraint>& constraints);

  /// Constraints for cliques that cover every conflict, and so are equivalent to those that were taken. They
  /// are maximal, unless that takes far longer than it does to read the graph.
  std::vector<Constraint> clique_cover();
  /// Constraints for cliques that the point violates, found greedily.
  std::vector<Constraint> violated_cliques(std::span<const double> point);

 private:
  using Clique = std::vector<Literal>;

  void add(std::span<const Literal> clique);
  [[nodiscard]] std::span<const Literal> members(int clique) const;
  /// Marks the neighbours of the literal with a new stamp, and calls `visit` for each.
  template <class Visit>
  void mark_neighbours(Literal literal, Visit visit);
  void keep_neighbours_of(Literal literal, std::vector<Literal>& candidates);
  template <class Prefers>
  void extend(Clique& clique, Prefers prefers);

  std::vector<Literal> members_;  // of the cliques that were given, end to end
  std::vector<std::size_t> starts_{0};
  std::vector<std::vector<int>> cliques_at_;
  std::vector<long> marks_;
  long stamp_ = 0;
  std::size_t work_ = 0;
};

}  // namespace truce::ilp
