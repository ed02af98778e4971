// The search for the largest set of new pieces that is at peace with itself and with the board's fixed
// pieces, in the form that the loop of optimise/optimise.hpp takes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/sets/methods.hpp"
#include "optimise/objective.hpp"

namespace truce {

std::vector<std::string> max_method_names();

/// The board must pass `Board::is_small`, and its fixed pieces must not attack each other.
class LargestSet final : public Objective {
 public:
  LargestSet(const Board& board, const Piece& piece, SearchOptions wanted)
      : Objective(board.size(), std::move(wanted)), board_(board), piece_(piece) {}

  [[nodiscard]] Fingerprint job() const override;
  [[nodiscard]] long size_of(const GroupSquares& groups) const override { return std::ssize(groups[0]); }
  [[nodiscard]] Bracket first_bracket() const override;
  void start(Bracket& bracket, Run& run) override;
  void apply_closed_forms(Bracket& bracket, const Run& run) const override;
  [[nodiscard]] bool can_search(const Bracket& bracket) const override;
  void search(Bracket& bracket, Run& run) override;
  [[nodiscard]] std::optional<Attempt> attempt(const Bracket& bracket, long size, const MethodFilter& may_use,
                                               const Run& run) override;

 private:
  /// A connected component of the attack graph. No attack joins two components, so a set is largest if it has
  /// as many pieces as it can in each.
  struct Component {
    std::vector<int> vertices;
    Graph graph;
    std::optional<std::size_t> most{};  ///< an upper bound on the pieces that it can hold
  };

  /// The components in which the best set may yet grow, each with the number of pieces that the set has
  /// there.
  using OpenComponents = std::vector<std::pair<Component*, std::size_t>>;

  std::optional<GroupSquares> enlarged(std::vector<bool> taken, const OpenComponents& open,
                                       FindLarger* find_larger, Run& run) const;
  void try_torus(Bracket& bracket) const;
  void cover(Bracket& bracket) const;
  void find_components(const Run& run);

  const Board& board_;
  const Piece& piece_;
  std::optional<AttackGraph> graph_;
  std::vector<Component> components_;
  bool is_rearranged_ = false;
  MethodNames settled_by_;  // the last exact method to work on the components, or else cliques
};

/// Finds the largest set as a step in other work, and so saves no bounds in a checkpoint. If the run stops,
/// the bounds may still differ.
Bracket largest_peaceful_set(const Board& board, const Piece& piece, const Run& run);

}  // namespace truce
