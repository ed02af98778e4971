// What is known of some armies without a search.
#pragma once

#include <optional>

#include "optimise/armies/arena.hpp"

namespace truce::armies {

/// Tightens both bounds where a theorem applies, as far as the watched run allows.
void apply_theorems(const Arena& arena, const Goal& goal, Bracket& bracket);

/// For equal armies on a board of any size, if theorems give both bounds.
std::optional<Bounds> bounds_by_theorem(const Board& board, const Piece& piece, int armies);

}  // namespace truce::armies
