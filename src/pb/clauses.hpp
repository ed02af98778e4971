// Encodes a pseudo-Boolean formula as clauses (CNF), and solves it with the SAT solver.
#pragma once

#include "pb/formula.hpp"
#include "run/run.hpp"
#include "sat/solver.hpp"

namespace truce::pb {

/// Whether the clauses would be few enough. Constraints with large and unequal weights need very many.
bool suits_sat(const PbFormula& formula);

/// Any solution. It uses the symmetries, and may be divided into parts.
std::optional<Values> find_by_sat(const PbFormula& formula, Run& run);

/// Gives the solutions one after another, and none twice.
class SatSolutions {
 public:
  /// The formula must outlive this object. With `one_per_class`, symmetric solutions may be skipped.
  SatSolutions(const PbFormula& formula, const Run& run, bool one_per_class = false);

  /// Nothing if there are no more.
  std::optional<Values> next();

 private:
  const PbFormula& formula_;
  sat::Models models_;
};

}  // namespace truce::pb
