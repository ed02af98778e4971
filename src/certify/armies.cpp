// Chooses the proof strategies for an upper bound on plain armies, when no search has recorded a proof.

#include <fmt/ranges.h>

#include "armies/bishops/bounds.hpp"
#include "armies/bishops/half_outline.hpp"
#include "armies/largest_armies.hpp"
#include "armies/upper/counting.hpp"
#include "certify/strategies.hpp"

namespace truce {
namespace {

using armies::ArmyBoard;

// The verifier names a family of lines by the index of a move along those lines.
void add_counting(const CertificateHeader& header, RefutedValue target, const ArmyBoard& army_board,
                  const std::string& source, ProofStrategies& strategies) {
  if (source == "counting") return add_if_sound(header, target, "counting", "", strategies);
  std::vector<long> rides;
  for (const Move& direction : army_board.piece.line_directions()) {
    const auto is_along = [&](const Move& move) { return move == direction || move == direction.reversed(); };
    rides.push_back(std::ranges::find_if(army_board.piece.moves(), is_along) -
                    army_board.piece.moves().begin());
  }
  for (std::size_t i = 0; i < rides.size(); ++i) {
    for (std::size_t j = 0; j < i && strategies.empty(); ++j)
      add_if_sound(header, target, "lines", fmt::format("{} {}", rides[j], rides[i]), strategies);
  }
}

// Theorems 1 and 3 give each diagonal its length as a dual weight, which the verifier checks on small boards.
void add_lengths(const CertificateHeader& header, RefutedValue target, const ArmyBoard& army_board,
                 const armies::Goal& goal, long size, ProofStrategies& strategies) {
  constexpr long longest_side = 100;
  const long side = army_board.board.rows;
  if (!army_board.piece.is_bishop() || !army_board.board.is_plain() || army_board.board.columns != side ||
      side < 2 || side > longest_side || !goal.is_equal() || size < 1 ||
      long{goal.armies()} * armies::least_prices(side, static_cast<int>(size)).back() <= 2 * side * side)
    return;
  std::vector<long> prices;
  for (const int colour : {0, 1}) {
    const armies::HalfOutline half(side, colour);
    for (long row = 0, column = 0; row < half.rows(); ++row) {
      while (column < half.row_length(row)) prices.push_back(half.column_length(column++));
      prices.push_back(half.row_length(row));
    }
  }
  add_if_sound(header, target, "prices",
               fmt::format("{}\n{}", armies::HalfOutline(side, 0).row_length(0), fmt::join(prices, " ")),
               strategies);
}

}  // namespace

// A DRAT proof can be checked by programs that have nothing to do with truce, and on a small board it is
// quick.
bool prefers_drat(const CertificateHeader& header, const DratFiles* files) {
  constexpr int most_squares = 49;
  return files != nullptr && header.squares() <= most_squares;
}

ProofStrategies strategies_for_armies(const CertificateHeader& header, RefutedValue target,
                                      armies::LargestArmies& objective, long size, DratFiles* files,
                                      const Run& run) {
  constexpr double seconds_to_try = 10;  // while there is something else to fall back on
  constexpr int most_squares_for_formula = 100;
  const ArmyBoard& army_board = objective.army_board();
  ProofStrategies strategies;
  if (const UpperBound plain = armies::upper_bound(army_board, objective.goal()); plain.size < size)
    add_counting(header, target, army_board, plain.source, strategies);
  if (!strategies.empty()) return strategies;
  if (prefers_drat(header, files))
    strategies.emplace_back(by_drat(header, target, files)).seconds = seconds_to_try;
  const std::size_t formulas = strategies.size();
  add_lengths(header, target, army_board, objective.goal(), size, strategies);
  if (std::optional<Evidence> priced = objective.pricing().evidence_against(size))
    strategies.push_back(std::move(*priced));
  if (strategies.size() > formulas) return strategies;

  ProofStrategies citations;
  // The theorems have their numbers in docs/proofs.md.
  for (const char* theorem : {"1", "2", "3", "4", "6"})
    add_if_sound(header, target, "theorem", theorem, citations);
  if (std::optional<Evidence> routing = objective.router().evidence_against(size))
    strategies.push_back(std::move(*routing));
  const double most_seconds =
      citations.empty() ? 4 * std::min(run.time_limit(), seconds_in(Budget::left())) : seconds_to_try / 4;
  const auto has_evidence = [](std::string_view name) {
    return name == "ferrers" || name == "cuts" || name == "separator" || name == "moves";
  };
  const std::optional<DecisionPlan> plan = objective.plans_for({}, size, has_evidence, run).best();
  if (plan && plan->evidence && plan->cost.seconds < most_seconds) {
    strategies.push_back(*plan->evidence);
    if (!citations.empty()) strategies.back().seconds = seconds_to_try;
  }
  if (citations.empty() && army_board.size() <= most_squares_for_formula)
    citations = by_formula(header, target, files);
  strategies.insert(strategies.end(), citations.begin(), citations.end());
  return strategies;
}

}  // namespace truce
