// Writes a search by branch and cut as the evidence `tree` of docs/certificates.md.
#pragma once

#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <unordered_map>

#include "ilp/dual_bound.hpp"
#include "pb/circuit.hpp"

namespace truce::ilp {

class TreeLog {
 public:
  /// The verifier's formula has these sums, and then the goal, which limits the cost, unless that always
  /// holds.
  TreeLog(const std::vector<pb::Constraint>& sums, const pb::Constraint& goal, std::ostream& out);

  // Every constraint that may become a row must be derived by one of these, before the first case.
  /// For one that follows by propagation, such as a clique.
  void derive(const pb::Constraint& constraint);
  /// For the `half_of_sum` of these rows at this point.
  void derive_half(const pb::Constraint& half, std::span<const pb::Constraint* const> rows,
                   std::span<const double> point);

  /// States the multipliers that refute the current case, or force some literals in it.
  void weigh(std::span<const pb::Constraint> rows, const DualBound& bound);
  /// The case in which the literal is true comes next, and then the other.
  void branch(pb::Literal literal);
  void end_case();

 private:
  std::ostream& out_;
  std::unordered_map<pb::Constraint, std::size_t, pb::ConstraintHash> numbers_;
  std::size_t sums_;
  std::optional<std::size_t> goal_;
};

}  // namespace truce::ilp
