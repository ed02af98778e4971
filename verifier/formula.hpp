// A question as sums. rules.cpp is the verifier's one statement of what the rules mean: to check a placement,
// it is given constants in place of variables, and every sum must come out true.
#pragma once

#include "circuit.hpp"
#include "question.hpp"

namespace verifier {

/// For each group and cell, whether a piece of the group stands there.
using Position = std::vector<Literals>;

struct Demands {
  std::map<Sum, std::string> sums;  ///< each with the name of its rule
  Terms value;                      ///< what the aim measures
  Literals occupied;                ///< for each cell

  /// Demands that, if `when` is true, the weights of the true terms add up to a number in the range.
  void add(const std::string& rule, const Terms& terms, const Range& range, Literal when = always);
};

/// What the rules and the sizes demand of a position, which is known to have at most `most_pieces`.
Demands demands_on(const Position& position, const Question& question, long most_pieces, Circuit& circuit,
                   const Text& text);

/// Reads a placement, and returns its value. Throws Rejection if it breaks a rule.
long check_placement(const Question& question, Text& text);

/// It has a solution if some placement keeps the rules and reaches the goal.
struct Formula {
  /// Reads the symmetries that are declared.
  Formula(const Question& question, Goal goal, Text& text);

  std::vector<std::pair<int, int>> sites;  ///< the group and the cell of each of the first variables
  int variables = 0;
  std::vector<Sum> sums;  ///< those of the definitions, then the rules, and last the goal
  Terms value;
  int symmetries = 0;  ///< how many are broken

  /// The same as clauses, which use further variables and count them in `variables`.
  std::vector<Literals> clauses();
};

}  // namespace verifier
