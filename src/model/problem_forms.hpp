// Views of a Problem for the methods that understand only some problems.
//
// A method takes one of these types to say which problems it understands. The only way to make one is to pass
// the tests in problem_forms.cpp, which name every field of a problem and every way to join a board's edges.
// So a new field or kind of board stops the build there, and reaches no such method until someone has decided
// that it may. A method that takes any Problem must work from the constraints of rules/encode.hpp, or ask the
// checker, or name every field itself.
#pragma once

#include <optional>

#include "model/problem.hpp"

namespace truce {

/// A problem of plain pieces, whose only rule is on the number of attacking pairs. model/sites.hpp turns it
/// into a graph.
class PairProblem : public Problem {
 public:
  static bool fits(const Problem& problem);
  /// Throws InternalError unless it fits.
  explicit PairProblem(Problem problem);
};

/// A PairProblem on a rectangle, whose edges may be joined without a twist.
class GridProblem : public PairProblem {
 public:
  static bool fits(const Problem& problem);
  /// Both throw InternalError unless it fits.
  static void require(const Problem& problem);
  explicit GridProblem(Problem problem);

  /// The problem reflected in the diagonal. The board must have no holes, walls or fixed pieces, and must not
  /// be a cylinder.
  [[nodiscard]] GridProblem transposed() const;
  /// A problem with the same counts: this one transposed if that is allowed, and otherwise given a half turn.
  [[nodiscard]] GridProblem reoriented() const;
  /// The same problem on a board of another size, with no holes, walls or fixed pieces.
  [[nodiscard]] GridProblem resized(long rows, long columns) const;
};

/// A problem on a plane that has the same placements, if this one is on another board and there is one. The
/// plane may have other symmetries.
std::optional<Problem> flattened(const Problem& problem);

}  // namespace truce
