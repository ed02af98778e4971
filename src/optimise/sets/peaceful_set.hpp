// Maximum independent sets of an attack graph: the most new pieces that are at peace with each other and with
// the board's fixed pieces. These are the bounds and the methods that BestPlacement has for that case.
#pragma once

#include <optional>
#include <vector>

#include "engines/sets/methods.hpp"
#include "optimise/objective.hpp"

namespace truce {

/// Roughly the seconds in which matchings, patterns and local search settle a board, if they do.
double quick_search_seconds(const Board& board);

/// The members are those of an Objective. The board must pass `Board::is_small`, and its fixed pieces must
/// not attack each other.
class PeacefulSets {
 public:
  /// Keeps references to all three.
  PeacefulSets(const Board& board, const Piece& piece, const SearchOptions& options)
      : board_(board), piece_(piece), options_(options) {}

  [[nodiscard]] SearchBounds first_bounds() const;
  void start(SearchBounds& bounds, const Run& run) const;
  /// Returns whether a pattern has made the bounds meet.
  bool apply_patterns(SearchBounds& bounds, const Run& run) const;
  void search(SearchBounds& bounds, const Run& run) const;

  /// Finds the components in which the best set may yet grow. If there are none, the set is a largest one,
  /// and this returns the method that shows it. Call it before the two below.
  std::optional<MethodNames> settle_by_components(const SearchBounds& bounds, const MethodFilter& may_use,
                                                  const Run& run);
  // These look for one piece more in each of those components in turn, so they can decide only the size just
  // above the best so far.
  std::optional<DecisionPlan> by_branching(const SearchBounds& bounds, long size);
  std::optional<DecisionPlan> by_sat(const SearchBounds& bounds, long size);

 private:
  /// A connected component of the attack graph. No attack joins two components, so a set is largest if it has
  /// as many pieces as it can in each.
  struct Component {
    std::vector<int> vertices;
    Graph graph;
    std::optional<std::size_t> most{};  ///< an upper bound on the pieces that it can hold
  };

  /// The components in which the best set may yet grow, each with the set's number of pieces in it.
  using OpenComponents = std::vector<std::pair<Component*, std::size_t>>;

  std::optional<DecisionPlan> plan_with(const SearchBounds& bounds, long size, Cost cost,
                                        FindLarger* find_larger, const char* method);
  std::optional<GroupSquares> enlarged(std::vector<bool> taken, const OpenComponents& open,
                                       FindLarger* find_larger, Run& run) const;
  void try_torus(SearchBounds& bounds) const;
  void cover(SearchBounds& bounds) const;
  void find_components(const Run& run);

  const Board& board_;
  const Piece& piece_;
  const SearchOptions& options_;
  std::optional<AttackGraph> graph_;
  std::vector<Component> components_;
  std::vector<bool> taken_;  // the vertices of the best set
  OpenComponents open_;
  bool is_rearranged_ = false;
  MethodNames settled_by_;  // the last exact method to work on the components, or else cliques
};

}  // namespace truce
