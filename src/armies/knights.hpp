// The closed form for two equal armies of knights on a plain square, by Theorem 6 of docs/proofs.md.
#pragma once

#include "armies/army_board.hpp"

namespace truce::armies {

constexpr const char* knight_theorem = "the theorem on two armies of knights";
/// From this side on, the halves are proved to be the largest armies with no search.
constexpr long first_side_for_knights = 31;

/// Whether the question is about two armies of knights on a plain square board, of any side.
bool is_two_armies_of_knights(const Board& board, const Piece& piece, int armies);

/// Gives each army one half of the board, with floor((n - 1)^2 / 2) knights. The side n must be at least 1.
ArmySquares knight_halves(const Board& board);
Integer knights_in_a_half(long side);
/// The bound on equal armies, if the theorem gives one. An even number of armies can merge into two.
std::optional<Integer> most_knights(const Board& board, const Piece& piece, int armies);

/// A g for which two or more armies of knights have at most n^2/armies - g*n + o(n) each (Theorem 13).
Rational least_loss_of_knights(int armies);

}  // namespace truce::armies
