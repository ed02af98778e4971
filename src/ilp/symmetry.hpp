// The symmetries of a minimisation, found as the automorphisms of a coloured graph. They include those of the
// board, and others such as the permutations of a rook's rows.
#pragma once

#include "base/graph.hpp"
#include "pb/formula.hpp"

namespace truce::ilp {

class Symmetries {
 public:
  explicit Symmetries(const pb::Minimisation& problem);

  /// For each variable, the least of its orbit under symmetries that keep this set of literals. It is empty
  /// if no such symmetry is found.
  [[nodiscard]] std::vector<int> orbits_keeping(const std::vector<pb::Literal>& literals) const;

 private:
  int variables_;
  Graph graph_;  // its first vertices are the literals
  std::vector<int> colours_;
};

}  // namespace truce::ilp
