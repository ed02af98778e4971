// Two facts carry bounds from one cell of the table to another. A placement on a plain board also fits on any
// larger plain board. And, as Plover observed, a * C armies can be merged into C armies of a times the size.

#include "armies/solved_cells.hpp"

#include <fmt/format.h>

#include "model/identity.hpp"

namespace truce::armies {

void SolvedCells::record(const Board& board, const SearchBounds& bounds) {
  // Sides only grow in most tables, so the cells of older boards have nothing more to tell.
  constexpr std::size_t most_entries = std::size_t{2} * most_armies;
  if (entries_.size() == most_entries) entries_.erase(entries_.begin());
  entries_.push_back({Fingerprint(identity_of(board)), board.is_plain(), board.rows, board.columns,
                      bounds.best.groups, bounds.lower, bounds.upper.size});
}

Hints SolvedCells::hints_for(const Board& board, int armies) const {
  Hints hints;
  const auto name = [](const Solved& cell) {
    return fmt::format("{} armies on {}x{}", cell.camps.size(), cell.rows, cell.columns);
  };
  const std::string identity = Fingerprint(identity_of(board)).text();
  const Solved* best = nullptr;
  const auto merged_size = [&](const Solved& cell) { return cell.lower * (std::ssize(cell.camps) / armies); };
  for (const Solved& cell : entries_) {
    const bool same = cell.board.text() == identity;
    const bool are_plain = cell.is_plain && board.is_plain();
    const bool within = same || (are_plain && cell.rows <= board.rows && cell.columns <= board.columns);
    const bool around = same || (are_plain && cell.rows >= board.rows && cell.columns >= board.columns);
    if (within && merged_size(cell) > (best != nullptr ? merged_size(*best) : 0)) best = &cell;
    if (!around || std::ssize(cell.camps) > armies) continue;
    const int upper = cell.upper / (armies / static_cast<int>(cell.camps.size()));
    if (!hints.upper || upper < hints.upper->size) hints.upper = {upper, "the bound for " + name(cell)};
  }
  if (best == nullptr) return hints;
  ArmySquares camps = merged(best->camps, armies);
  for (std::vector<int>& camp : camps) {
    for (int& square : camp) square = board.index(Board{best->rows, best->columns}.square(square));
  }
  hints.placements.push_back({std::move(camps), "the placement of " + name(*best)});
  return hints;
}

}  // namespace truce::armies
