// Prices on the moves, for three or more armies of a leaper on a narrow plane (Theorem 12 of docs/proofs.md).
// Armies at peace pay at most the total price between them, so they do not fit if every army pays more than
// its share of it. moves/ tunes the prices, and then searches exhaustively for an army that pays less. Any
// that it finds go back into the tuning.
//
// It can only rule sizes out. If no prices will do, it gives way as if its time were up.

#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "armies/exact/prover.hpp"
#include "armies/moves/cheap_armies.hpp"
#include "armies/moves/move_tuner.hpp"
#include "armies/moves/price_table.hpp"
#include "run/parts.hpp"

namespace truce::armies {
namespace {

MovePrices<int> refuting_prices(const MoveBoard& board, int armies, int size, Run& run) {
  constexpr int for_an_army = 29'000;
  constexpr int most_tries = 30;
  MoveTuner tuner(board, armies, size, run);
  for (int tries = 0; tries < most_tries && tuner.tune(); ++tries) {
    MovePrices<int> prices = tuner.prices(for_an_army);
    long total = 0;
    for (const auto& parts : prices) total += std::reduce(parts.begin(), parts.end());
    if (total / armies > 30'000) break;
    const std::vector<Camp> cheap = cheap_armies(board, prices, size, static_cast<int>(total / armies), run);
    if (cheap.empty()) return prices;
    tuner.add(cheap);
  }
  throw out_of_ticks();
}

}  // namespace

std::optional<DecisionPlan> attempt_moves(const ArmyBoard& army_board, const Sizes& sizes) {
  constexpr double usual_searches = 3;
  const auto armies = static_cast<int>(sizes.size());
  const int size = sizes[0];
  std::optional<MoveBoard> made = MoveBoard::of(army_board);
  if (!made || armies < 3 || std::ranges::count(sizes, size) != armies || made->links.empty() ||
      made->reach() * PriceTableByRows::width_of(*made) > 2 * MoveBoard::most_width)
    return std::nullopt;
  const auto board = std::make_shared<const MoveBoard>(std::move(*made));
  Cost cost = PriceTableByRows::cost_of(*board, size);
  cost.seconds = 2 * usual_searches * cost.seconds + 1e-4 * std::pow(board->links.size(), 2);
  const auto decide = [=, job = army_board.job("moves", sizes)](Run& run) {
    return first_witness(run, job, 1, [&](const SearchPart&) {
      refuting_prices(*board, armies, size, run);
      return std::optional<ArmySquares>();
    });
  };
  const auto write = [=](std::ostream& out, Run& run) {
    const MovePrices<int> prices = refuting_prices(*board, armies, size, run);
    out << board->steps.size();
    for (const auto [down, across] : board->steps) out << ' ' << down << ' ' << across;
    out << '\n';
    for (const auto& parts : prices)
      out << fmt::format("{}\n", fmt::join(std::span(parts).first(board->steps.size()), " "));
    return true;
  };
  // These are the verifier's limits.
  const int bits = board->reach() * board->columns + std::max(0, board->steps.back().across);
  const bool is_verifiable =
      bits <= 26 &&
      (std::exp2(board->reach() * board->columns) * board->rows + std::exp2(bits)) * (size + 3) < 1e10;
  return DecisionPlan{
      cost, decide, {}, is_verifiable ? std::optional(Evidence{"moves", write}) : std::nullopt};
}

}  // namespace truce::armies
