#include "armies/bishops/densities.hpp"

#include <algorithm>

#include "armies/bishops/bounds.hpp"
#include "armies/bishops/price_curve.hpp"
#include "armies/bishops/priced_bounds.hpp"
#include "armies/bishops/staircase.hpp"

namespace truce::armies {
namespace {

constexpr long side_of_the_stairs = 2000;

Rational share_of(const Staircase& stairs) {
  return fraction(stairs.size, 2 * side_of_the_stairs * side_of_the_stairs);
}

// The armies on N by N have at most this times (N + 1)^2. The gap grows with the armies, and falls with the
// side of the triangle. By Ravsky's count, some army has at most 4N/armies diagonals.
std::pair<Rational, const char*> most_share(int armies, const Staircase& stairs, const Run& run) {
  const long side = std::min(100 * armies, 1000);
  const double share = share_of(stairs).get_d();
  const std::optional<TriangleBound> bound = bound_on_triangle(
      armies, PriceCurve(armies, share, run).by_length(side, static_cast<double>(side) + 0.5), share);
  const Rational by_ravsky = fraction(4, armies * armies);
  if (bound && bound->share() < by_ravsky) return {bound->share(), "the prices of the diagonals"};
  return {by_ravsky, "Ravsky's line count"};
}

}  // namespace

Growth bishop_growth(int armies, const Run& run) {
  if (armies == 2) return {fraction(1, 2), fraction(1, 2)};
  if (armies == 3) return {kappa_below(), kappa_above()};
  if (armies == 4) return {fraction(1, 6), fraction(1, 6)};
  const long scale = armies < 20 ? 1'000'000 : 100'000'000;  // so that four digits or more are kept
  const Staircase stairs = best_staircase_on_triangles(side_of_the_stairs, armies);
  return {fraction(round_down(share_of(stairs) * scale), scale),
          fraction(round_down(most_share(armies, stairs, run).first * scale) + 1, scale)};
}

Bounds bishops_on_a_huge_board(long side, int armies, const Run& run) {
  const Staircase stairs = best_staircase_on_triangles(side_of_the_stairs, armies);
  const auto [share, source] = most_share(armies, stairs, run);
  return {stairs.size_if_stretched(side_of_the_stairs, side, armies),
          round_down(share * (side + 1) * (side + 1)), "staircase", source};
}

}  // namespace truce::armies
