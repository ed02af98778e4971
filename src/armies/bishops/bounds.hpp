// Bounds on equal armies of bishops on a plain square board. The theorems are in docs/proofs.md.
#pragma once

#include <vector>

#include "base/integer.hpp"
#include "model/board.hpp"

namespace truce::armies {

inline bool is_bishops_on_a_square(const Board& board, const Piece& piece, int armies) {
  return piece.is_bishop() && board.is_plain() && board.rows == board.columns && board.rows > 1 && armies > 1;
}

/// Three equal armies on N by N can each fill a share of the board that tends to a limit, kappa, as N grows.
/// Kappa lies between these two numbers.
Rational kappa_below();
Rational kappa_above();

/// The price of an army is the total length of the diagonals that it stands on. This gives the least price of
/// each number of bishops, up to `most`.
std::vector<int> least_prices(long side, int most);

/// A lower bound on that price, by Theorem 3.
long price_at_least(long side, long pieces);

/// Returns the bounds that the theorems give, for two armies or more. With more than four armies the lower
/// bound is 0, and the side may be at most a million.
Bounds bishop_bounds(long side, int armies);

/// Whether the size is at most b(N) of Theorem 14. Its time is linear in the side.
bool three_staircases_fit(long side, long size);
/// Whether Theorem 14 rules this size out.
bool three_armies_cannot_have(long side, long size);

}  // namespace truce::armies
