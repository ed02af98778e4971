#include "armies/bishops/pricing.hpp"

#include <fmt/ranges.h>

#include "armies/bishops/bounds.hpp"
#include "armies/bishops/price_curve.hpp"
#include "armies/bishops/priced_bounds.hpp"

namespace truce::armies {
namespace {

constexpr long longest_priced_side = 250;

std::string words_of(const std::vector<int>& prices) {
  return fmt::to_string(fmt::join(prices.begin() + 1, prices.end(), " ")) + '\n';
}

}  // namespace

void Pricing::apply(const ArmyBoard& army_board, const Goal& goal, SearchBounds& bounds, const Run& run) {
  constexpr long shortest_side = 24;  // below which `ferrers` is quicker
  const Board& board = army_board.board;
  const int armies = goal.armies();
  if (!is_bishops_on_a_square(board, army_board.piece, armies) || !goal.is_equal() || armies < 5 ||
      board.rows < std::max(shortest_side, 2L * armies) || bounds.lower < 1)
    return;
  board.rows <= longest_priced_side ? on_the_board(board.rows, armies, bounds, run)
                                    : on_triangles(board.rows, armies, bounds, run);
}

// Whole lines make the best prices for one board jump about, so a few curves near the limit's are tried.
void Pricing::on_the_board(long side, int armies, SearchBounds& bounds, const Run& run) {
  const auto length = static_cast<double>(side);
  for (const double margin : {0.5, 0.0, 1.0, 0.25}) {
    if (bounds.is_closed()) return;
    const PriceCurve curve(armies, static_cast<double>(bounds.lower) / (length * (length - margin)), run);
    for (const double stretch : {0.0, 0.5, -0.5}) {
      const std::vector<int> prices = curve.by_length(side, length + stretch);
      const long most = std::min(bounds.upper.size, bounds.lower + bounds.lower / 50 + side);
      if (const std::optional<long> size = size_ruled_out(side, armies, prices, bounds.lower + 1, most))
        refute(*size, Evidence::ready("diagonals", words_of(prices)), bounds);
    }
  }
}

// A coarse triangle gives a bound at once, and a fine one a closer bound.
void Pricing::on_triangles(long side, int armies, SearchBounds& bounds, const Run& run) {
  const double share = static_cast<double>(bounds.lower) / static_cast<double>(side * side);
  const PriceCurve curve(armies, share, run);
  for (const long own_side : {longest_priced_side, std::min(2 * side, 1000L)}) {
    const std::optional<TriangleBound> bound =
        bound_on_triangle(armies, curve.by_length(own_side, static_cast<double>(own_side) + 0.5), share);
    if (!bound) continue;
    const std::string words = fmt::format("{} {} {} {}\n{}", own_side, bound->area / 2, bound->whole,
                                          bound->half, words_of(bound->prices));
    refute(-round_down(-bound->share() * (side + 1) * (side + 1)).get_si(),
           Evidence::ready("triangle", words), bounds);
  }
}

void Pricing::refute(long size, Evidence evidence, SearchBounds& bounds) {
  if (size > bounds.upper.size) return;
  bounds.tighten({size - 1, "the prices of the diagonals"});
  std::tie(refuted_, evidence_) = std::pair(size, std::move(evidence));
}

}  // namespace truce::armies
