// Conditions: the one language in which the general engines hear of any rule.
//
// A variable is true or false. The first variables are the sites (model/sites.hpp), each true if it is used.
// Every later variable is defined from earlier ones, so a placement fixes them all and they change no count.
// A literal is a variable or its negation. The only kind of condition is a sum: the weights of its true
// literals must add up to at least its need.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/board.hpp"
#include "model/sites.hpp"

namespace truce::pb {

/// Twice the variable, plus 1 if it is negated.
using Literal = int;

/// Constants, which may be given to a Circuit and never appear in a finished sum.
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

struct Term {
  Literal literal;
  long weight = 1;
  friend bool operator==(const Term&, const Term&) = default;
};

struct Constraint {
  std::vector<Term> terms;
  long degree = 0;

  [[nodiscard]] long total() const;
  /// An equivalent sum with no constants, at most one term for each variable, in order, and weights from 1 to
  /// the need. One that always holds has no terms and a need of 0, and one that never does has a need of 1.
  [[nodiscard]] Constraint simplified() const;
  /// The sum that holds exactly when this one does not.
  [[nodiscard]] Constraint opposite() const;
  /// The sum that holds if this one does or the literal is false.
  [[nodiscard]] Constraint when(Literal literal) const;
  friend bool operator==(const Constraint&, const Constraint&) = default;
};

/// A value for each variable.
using Values = std::vector<bool>;

/// Vertices that must be connected. No short list of sums says that, so each engine tests it in its own way.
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
  /// Those that a sweep tries. If there are none, it takes the sites as they come.
  std::vector<SquareOrder> orders{};

  std::vector<Constraint>
      definitions{};  ///< each variable after the sites is true exactly when its sum holds
  std::vector<Constraint> required{};
  std::optional<Connectivity> connectivity{};
  /// If it is set, the rest are only necessary, and this has the last word on each placement.
  std::function<bool(const Placement&)> confirms{};
  /// Permutations of the sites that map solutions to solutions. They form a group, whose identity is left
  /// out.
  std::vector<std::vector<int>> symmetries{};

  [[nodiscard]] int site_count() const { return static_cast<int>(sites.size()); }
  [[nodiscard]] int variables() const { return static_cast<int>(sites.size() + definitions.size()); }
  [[nodiscard]] bool is_confirmed(const Values& values) const {
    return !confirms || confirms(placement(values));
  }
  /// Whether the sums say everything.
  [[nodiscard]] bool is_linear() const { return !connectivity && !confirms; }
  /// Two sums for each definition, in order, and then the required ones.
  [[nodiscard]] std::vector<Constraint> all_constraints() const;
  /// The number of terms in all the sums, which is what most work grows with.
  [[nodiscard]] double length() const;

  /// A term for each site of a group, weighted by its number of pieces.
  [[nodiscard]] std::vector<Term> pieces_of(int group) const;
  /// Requires that the weights of the true terms add up to this amount.
  void require(const std::vector<Term>& terms, Interval amount);

  /// The pieces of the sites that are true. Only the values of the sites are read.
  [[nodiscard]] Placement placement(const Values& values) const;
  /// For values that satisfy every sum: nothing if they are a solution, and otherwise sums that they break
  /// and every solution keeps.
  [[nodiscard]] std::vector<Constraint> lazy_cuts(const Values& values) const;
  /// The sum that rules out these values of the sites, and no others.
  [[nodiscard]] Constraint excluding(const Values& values) const;
};

/// What an optimum makes least: the weights of the true terms, all positive, with at most one for a variable.
struct LinearObjective {
  std::vector<Term> terms;

  [[nodiscard]] long total() const { return Constraint{terms}.total(); }
  /// The sum that holds when the cost is at most the budget.
  [[nodiscard]] Constraint within(long budget) const {
    return Constraint{terms, std::min(budget, total()) + 1}.opposite();
  }
  /// The charge for each literal.
  [[nodiscard]] std::vector<long> by_literal(int variables) const;
};

/// Receives a solution, and returns whether it wants another.
using SolutionSink = std::function<bool(const Values&)>;

}  // namespace truce::pb
