#include "armies/theorems.hpp"

#include "armies/bishops/bounds.hpp"
#include "armies/bishops/staircase.hpp"
#include "armies/kings.hpp"
#include "armies/knights.hpp"
#include "armies/upper/counting.hpp"
#include "run/run.hpp"

namespace truce::armies {
namespace {

void offer_armies(SearchBounds& bounds, const Goal& goal, Candidate candidate) {
  const int size = goal.value_of(candidate.groups);
  bounds.offer(size, std::move(candidate));
}

void for_bishops(const ArmyBoard& army_board, const Goal& goal, SearchBounds& bounds) {
  const Bounds known = bishop_bounds(army_board.board.rows, goal.armies());
  bounds.tighten({static_cast<int>(known.upper.get_si()), known.upper_source});
  const Staircase staircase =
      best_staircase(army_board.board.rows, goal.armies(), known.lower.get_si(), bounds.upper.size);
  offer_armies(bounds, goal, {staircase.camps(army_board.board, goal.armies()), "staircase"});
}

void for_kings(const ArmyBoard& army_board, const Goal& goal, SearchBounds& bounds) {
  const UpperBound upper = lowered(bounds.upper, goal, king_theorem, [&](const Sizes& sizes) {
    return kings_fit(army_board.board, sizes[0], sizes[1]);
  });
  bounds.tighten(upper);
  if (upper.size >= 0)
    offer_armies(bounds, goal, {king_camps(army_board.board, goal.at(upper.size)[0]), "two shores"});
}

}  // namespace

void apply_theorems(const ArmyBoard& army_board, const Goal& goal, SearchBounds& bounds) try {
  if (is_bishops_on_a_square(army_board.board, army_board.piece, goal.armies()) && goal.is_equal())
    for_bishops(army_board, goal, bounds);
  if (is_two_armies_of_kings(army_board.board, army_board.piece, goal.armies()))
    for_kings(army_board, goal, bounds);
  if (const auto most = most_knights(army_board.board, army_board.piece, goal.armies());
      most && goal.is_equal()) {
    bounds.tighten({most->get_si(), knight_theorem});
    if (goal.armies() == 2) offer_armies(bounds, goal, {knight_halves(army_board.board), "two halves"});
  }
} catch (const Halt&) {  // NOLINT(bugprone-empty-catch): the bounds so far stand
}

}  // namespace truce::armies
