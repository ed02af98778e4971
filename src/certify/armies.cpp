// Evidence for a bound on plain armies that no search has recorded.

#include <fmt/ranges.h>

#include "armies/bishops/bounds.hpp"
#include "armies/bishops/half_outline.hpp"
#include "armies/largest_armies.hpp"
#include "armies/upper/counting.hpp"
#include "certify/grounds.hpp"

namespace truce {
namespace {

using armies::Arena;

// The verifier names a family of lines by the place of one of its moves.
void add_counting(const Thesis& thesis, Target target, const Arena& arena, const std::string& source,
                  Grounds& grounds) {
  if (source == "counting") return add_if_sound(thesis, target, "counting", "", grounds);
  std::vector<long> rides;
  for (const Move& direction : arena.piece.line_directions()) {
    const auto is_along = [&](const Move& move) { return move == direction || move == direction.reversed(); };
    rides.push_back(std::ranges::find_if(arena.piece.moves(), is_along) - arena.piece.moves().begin());
  }
  for (std::size_t i = 0; i < rides.size(); ++i) {
    for (std::size_t j = 0; j < i && grounds.empty(); ++j)
      add_if_sound(thesis, target, "lines", fmt::format("{} {}", rides[j], rides[i]), grounds);
  }
}

// Theorems 1 and 3 price each diagonal at its length. Up to this side, the verifier can work that through.
void add_lengths(const Thesis& thesis, Target target, const Arena& arena, const armies::Goal& goal, long size,
                 Grounds& grounds) {
  constexpr long longest_side = 100;
  const long side = arena.board.rows;
  if (!arena.piece.is_bishop() || !arena.board.is_plain() || arena.board.columns != side || side < 2 ||
      side > longest_side || !goal.is_equal() || size < 1 ||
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
  add_if_sound(thesis, target, "prices",
               fmt::format("{}\n{}", armies::HalfOutline(side, 0).row_length(0), fmt::join(prices, " ")),
               grounds);
}

}  // namespace

// A DRAT proof can be checked by programs that have nothing to do with truce, and on a small board it is
// quick.
bool prefers_drat(const Thesis& thesis, const DratFiles* files) {
  constexpr int most_squares = 49;
  return files != nullptr && thesis.squares() <= most_squares;
}

Grounds grounds_for_armies(const Thesis& thesis, Target target, armies::LargestArmies& objective, long size,
                           DratFiles* files, const Run& run) {
  constexpr double seconds_to_try = 10;  // while there is something else to fall back on
  constexpr int most_squares_for_formula = 100;
  const Arena& arena = objective.arena();
  Grounds grounds;
  if (const UpperBound plain = armies::upper_bound(arena, objective.goal()); plain.size < size)
    add_counting(thesis, target, arena, plain.source, grounds);
  if (!grounds.empty()) return grounds;
  if (prefers_drat(thesis, files))
    grounds.emplace_back(by_drat(thesis, target, files)).seconds = seconds_to_try;
  const std::size_t formulas = grounds.size();
  add_lengths(thesis, target, arena, objective.goal(), size, grounds);
  if (grounds.size() > formulas) return grounds;

  Grounds citations;
  // The theorems have their numbers in docs/proofs.md.
  for (const char* theorem : {"1", "2", "3", "4", "6"})
    add_if_sound(thesis, target, "theorem", theorem, citations);
  if (std::optional<Evidence> routing = objective.router().evidence_against(size))
    grounds.push_back(std::move(*routing));
  const double most_seconds =
      citations.empty() ? 4 * std::min(run.time_limit(), seconds_in(Budget::left())) : seconds_to_try / 4;
  const auto has_evidence = [](std::string_view name) {
    return name == "ferrers" || name == "cuts" || name == "separator";
  };
  const std::optional<Attempt> attempt = objective.attempts({}, size, has_evidence, run).best();
  if (attempt && attempt->evidence && attempt->cost.seconds < most_seconds) {
    grounds.push_back(*attempt->evidence);
    if (!citations.empty()) grounds.back().seconds = seconds_to_try;
  }
  if (citations.empty() && arena.size() <= most_squares_for_formula)
    citations = by_formula(thesis, target, files);
  grounds.insert(grounds.end(), citations.begin(), citations.end());
  return grounds;
}

}  // namespace truce
