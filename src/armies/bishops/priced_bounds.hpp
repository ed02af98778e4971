// Upper bounds on equal armies of bishops on a square, from prices on the diagonals: Theorems 10 and 11 of
// docs/proofs.md. They hold for any prices that are not negative, and are worked out in integers.
#pragma once

#include <optional>
#include <vector>

#include "base/integer.hpp"

namespace truce::armies {

/// The least size from `least` to `most` that these prices, by length, rule out on this board.
std::optional<long> size_ruled_out(long side, int armies, const std::vector<int>& prices, long least,
                                   long most);

/// Theorem 11 for the triangle whose longest line has the last price. Armies cannot have an area of `area`
/// there, since one would pay `whole`, and half of one would pay `half`.
struct TriangleBound {
  std::vector<int> prices;
  long area;
  long whole;
  long half;

  /// The armies on N by N are smaller than this times (N + 1)^2.
  [[nodiscard]] Rational share() const {
    return Rational(area) / ((std::ssize(prices) - 1) * (std::ssize(prices) - 1));
  }
};

/// The bound with the least area, if that is not far above this share of the board.
std::optional<TriangleBound> bound_on_triangle(int armies, std::vector<int> prices, double share);

}  // namespace truce::armies
