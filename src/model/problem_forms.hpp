// The forms of problem that methods are written for.
//
// A method's parameter type says what it reads, and the only way to get one of these types is through the
// tests in problem_forms.cpp. Those name every field of a problem and every way to join a board's edges. So a
// new field or geometry stops the build there, and no method sees it until someone has said that it may.
#pragma once

#include <optional>

#include "model/problem.hpp"

namespace truce {

/// Its one rule is on the number of attacking pairs. A site graph holds all that matters of it.
class PairProblem : public Problem {
 public:
  static bool fits(const Problem& problem);
  /// Throws InternalError unless it fits.
  explicit PairProblem(Problem problem);
};

/// The same on a rectangle, whose edges may be joined without a twist.
class GridProblem : public PairProblem {
 public:
  static bool fits(const Problem& problem);
  /// Throws InternalError unless it fits.
  explicit GridProblem(Problem problem);

  /// Reflected in the diagonal. The board must be bare, and not a cylinder.
  [[nodiscard]] GridProblem transposed() const;
  /// A problem with the same counts, turned another way.
  [[nodiscard]] GridProblem reoriented() const;
  /// The same on a bare board of another size.
  [[nodiscard]] GridProblem resized(long rows, long columns) const;
};

}  // namespace truce
