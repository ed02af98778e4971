// A question about placements in full.
#pragma once

#include "model/problem.hpp"

namespace truce {

struct Query {
  Problem problem;
  bool labelled = false;        ///< every new piece is distinct, so a symmetry must leave each in place
  bool up_to_symmetry = false;  ///< classes under the symmetries of the board and the pieces
  bool all_attacking = false;   ///< every pair attacks, whatever `problem.attacks` says

  /// The same for exactly this many new pieces of the one group.
  [[nodiscard]] Query with_size(long size) const;
  /// The placement turned or reflected, with each group sorted unless its order gives the labels.
  [[nodiscard]] Placement image(const Symmetry& symmetry, const Placement& placement) const;
  /// The problem whose placements, labelled in every way if need be, are those of the query that have the
  /// given symmetry. If `all_attacking`, sizes must be wanted exactly.
  [[nodiscard]] Problem with_symmetry(const Group& symmetry) const;
};

}  // namespace truce
