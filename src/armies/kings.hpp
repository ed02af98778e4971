// The exact solution for two armies of kings on a plain rectangle, by Theorem 4 of docs/proofs.md.
#pragma once

#include "armies/army_board.hpp"

namespace truce::armies {

constexpr const char* king_theorem = "the theorem on two armies of kings";

/// Whether the question is about two armies of kings on a plain board.
bool is_two_armies_of_kings(const Board& board, const Piece& piece, int armies);

bool kings_fit(const Board& board, const Integer& first, const Integer& second);

/// The largest equal armies, on a board of any size.
Integer equal_king_armies(const Board& board);

/// A first army of this size, and the largest second army that can stand beside it.
ArmySquares king_camps(const Board& board, int first);

}  // namespace truce::armies
