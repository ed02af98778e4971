// Pseudo-Boolean formulas: the one form in which the general engines see any rule.
//
// A variable is true or false. The first variables are the sites (model/sites.hpp), each true if it is used.
// Every later variable is defined from earlier ones, so a placement fixes them all and they change no count.
// A literal is a variable or its negation. A constraint says that the weights of its true literals add up to
// at least its degree.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/board.hpp"
#include "model/sites.hpp"

namespace truce::pb {

/// Twice the variable, plus 1 if it is negated.
using Literal = int;

/// Constants, which may be given to a Circuit and never appear in a finished constraint.
constexpr Literal always = -2;
constexpr Literal never = -1;

constexpr Literal literal_of(int variable, bool value = true) {
  return 2 * variable + (value ? 0 : 1);
}
constexpr Literal negation(Literal literal) {
  return literal ^ 1;
}
constexpr int variable_of(Literal literal) {
  return literal >> 1;
}
/// The value of its variable that makes the literal true.
constexpr bool value_of(Literal literal) {
  return (literal & 1) == 0;
}

/// A value for each variable.
using Values = std::vector<bool>;

/// Whether a literal, which may be a constant, is true.
inline bool holds(Literal literal, const Values& values) {
  return literal < 0 ? literal == always : values[variable_of(literal)] == value_of(literal);
}

struct Term {
  Literal literal;
  long weight = 1;
  friend bool operator==(const Term&, const Term&) = default;
};

struct Constraint {
  std::vector<Term> terms;
  long degree = 0;

  [[nodiscard]] long total() const;
  /// The weight of the true terms.
  [[nodiscard]] long weight_in(const Values& values) const;
  [[nodiscard]] bool is_met_by(const Values& values) const { return weight_in(values) >= degree; }
  /// Whether it says that at most one of its literals is false. It must be simplified.
  [[nodiscard]] bool spares_one() const {
    return degree > 0 && total() == std::ssize(terms) && degree + 1 == total();
  }
  /// An equivalent constraint with no constants, at most one term for each variable, in order, and weights
  /// from 1 to the degree. If it always holds it has no terms and degree 0; if it never does, no terms and
  /// degree 1. The weights that it is given may be negative.
  [[nodiscard]] Constraint simplified() const;
  /// The constraint that holds exactly when this one does not.
  [[nodiscard]] Constraint opposite() const;
  /// The constraint that holds if this one does or the literal is false.
  [[nodiscard]] Constraint when(Literal literal) const;
  friend bool operator==(const Constraint&, const Constraint&) = default;
};

/// Vertices that must be connected. No short list of constraints says that, so each engine has its own test.
struct Connectivity {
  struct Link {
    int to;
    Literal open;  ///< given that this end is present, whether the other is too and they are joined
  };
  std::vector<Literal> present;
  std::vector<std::vector<Link>> links;

  /// The vertices that `start` reaches by the links whose literals pass the test.
  template <class Test>
  [[nodiscard]] std::vector<bool> reached(int start, Test may_hold) const {
    std::vector<bool> seen(present.size());
    seen[start] = true;
    for (std::vector<int> waiting{start}; !waiting.empty();) {
      const int vertex = waiting.back();
      waiting.pop_back();
      for (const Link& link : links[vertex]) {
        if (seen[link.to] || !may_hold(link.open)) continue;
        seen[link.to] = true;
        waiting.push_back(link.to);
      }
    }
    return seen;
  }
};

struct PbFormula {
  std::vector<Site> sites;
  int groups = 0;
  long columns = 0;  ///< of the board
  /// The orders of squares that a sweep tries. If there are none, it takes the sites as they come.
  std::vector<SquareOrder> orders{};

  /// Each variable after the sites is true exactly when its definition holds.
  std::vector<Constraint> definitions{};
  std::vector<Constraint> required{};
  /// These follow from the others, and so may be ignored. They tighten the linear relaxation.
  std::vector<Constraint> implied{};
  std::optional<Connectivity> connectivity{};
  /// If this test is set, the constraints are only necessary, and a solution must also pass it.
  std::function<bool(const Placement&)> confirms{};
  /// Permutations of the sites that map solutions to solutions: a group, without its identity.
  std::vector<std::vector<int>> symmetries{};

  [[nodiscard]] int site_count() const { return static_cast<int>(sites.size()); }
  [[nodiscard]] int variables() const { return static_cast<int>(sites.size() + definitions.size()); }
  [[nodiscard]] bool is_confirmed(const Values& values) const {
    return !confirms || confirms(placement(values));
  }
  /// Whether the linear constraints alone decide what is a solution.
  [[nodiscard]] bool is_linear() const { return !connectivity && !confirms; }
  [[nodiscard]] bool has_only_sites(const std::vector<Term>& terms) const;
  /// Two constraints for each definition, in order, and then the required ones.
  [[nodiscard]] std::vector<Constraint> all_constraints() const;
  /// The number of terms in all the constraints, which is what most work grows with.
  [[nodiscard]] double length() const;

  /// A term for each site of a group, weighted by its number of pieces.
  [[nodiscard]] std::vector<Term> pieces_of(int group) const;
  /// Requires that the weights of the true terms add up to a number in this interval.
  void require(const std::vector<Term>& terms, Interval amount);

  /// Takes values for the sites, and gives the defined variables theirs.
  [[nodiscard]] Values completed(Values values) const;
  /// Whether completed values are a solution.
  [[nodiscard]] bool is_solved_by(const Values& values) const;
  /// The pieces of the sites that are true. Only the values of the sites are read.
  [[nodiscard]] Placement placement(const Values& values) const;
  /// For values that satisfy every constraint: nothing if they are a solution, and otherwise new constraints
  /// that they violate and that every solution satisfies.
  [[nodiscard]] std::vector<Constraint> lazy_cuts(const Values& values) const;
  /// The constraint that rules out these values of the sites, and no others.
  [[nodiscard]] Constraint excluding(const Values& values) const;
};

/// The cost to minimise: the total weight of the true terms. A variable has at most one term. Its weight is
/// positive, and is called the charge of its literal.
struct LinearObjective {
  std::vector<Term> terms;

  [[nodiscard]] long total() const { return Constraint{terms}.total(); }
  /// The constraint that holds when the cost is at most the budget.
  [[nodiscard]] Constraint within(long budget) const {
    return Constraint{terms, std::min(budget, total()) + 1}.opposite();
  }
  /// About the mean, and never 0.
  [[nodiscard]] double typical_charge() const {
    return static_cast<double>(total() + 1) / static_cast<double>(terms.size() + 1);
  }
  [[nodiscard]] long cost_of(const Values& values) const;
  /// The charge for each literal.
  [[nodiscard]] std::vector<long> by_literal(int variables) const;
};

/// A formula with a cost to minimise.
struct Minimisation {
  PbFormula formula;
  LinearObjective objective{};
  /// Every solution's cost leaves this residue on division by this modulus.
  long modulus = 1;
  long residue = 0;

  /// The nearest costs to this one that have the residue.
  [[nodiscard]] long rounded_down(long cost) const {
    return cost - ((cost - residue) % modulus + modulus) % modulus;
  }
  [[nodiscard]] long rounded_up(long cost) const { return rounded_down(cost + modulus - 1); }

  /// Makes the objective from terms that may repeat, be constants or have negative weights. Returns the
  /// amount by which their sum exceeds it. The modulus becomes the greatest divisor of the charges.
  long minimise(const std::vector<Term>& terms);
};

/// Receives a solution, and returns whether it wants another.
using SolutionSink = std::function<bool(const Values&)>;

}  // namespace truce::pb
