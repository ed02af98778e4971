#include "armies/theorems.hpp"

#include "armies/bishops/bounds.hpp"
#include "armies/bishops/densities.hpp"
#include "armies/bishops/staircase.hpp"
#include "armies/kings.hpp"
#include "armies/knights.hpp"
#include "armies/lower/layout.hpp"
#include "armies/rectangles.hpp"
#include "armies/upper/counting.hpp"
#include "run/run.hpp"

namespace truce::armies {
namespace {

constexpr const char* king_theorem = "the theorem on two armies of kings";
constexpr const char* knight_theorem = "the theorem on two armies of knights";

// An even number of armies can merge into two.
std::optional<Integer> most_knights(const Board& board, const Piece& piece, int armies) {
  if (armies % 2 != 0 || !is_two_armies_of_knights(board, piece, 2) || board.rows < first_side_for_knights)
    return std::nullopt;
  return knights_in_a_half(board.rows) / (armies / 2);
}

bool is_bishops_on_a_square(const Board& board, const Piece& piece, int armies) {
  return piece.is_bishop() && board.is_plain() && board.rows == board.columns && board.rows > 1 && armies > 1;
}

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

std::optional<Bounds> bounds_by_theorem(const Board& board, const Piece& piece, int armies, const Run& run) {
  constexpr long longest_staircase = 1'000'000;
  if (piece.is_rook() && board.is_bare() && board.rows == board.columns) {
    const Integer size = rook_army(board.rows, armies);
    return Bounds{size, size, "blocks", "the rook bound"};
  }
  if (is_two_armies_of_kings(board, piece, armies)) {
    const Integer size = equal_king_armies(board);
    return Bounds{size, size, "two shores", king_theorem};
  }
  const std::optional<Integer> knights = most_knights(board, piece, armies);
  if (knights && armies == 2) return Bounds{*knights, *knights, "two halves", knight_theorem};
  if (const std::optional<Layout> layout = Layout::best_for(board, piece, armies))
    return Bounds{layout->size(), knights.value_or(board.area() / armies), "blocks",
                  knights ? knight_theorem : "counting"};
  if (!is_bishops_on_a_square(board, piece, armies)) return std::nullopt;
  if (armies > 4)
    return bit_length(board.area()) < 62 ? std::optional(bishops_on_a_huge_board(board.rows, armies, run))
                                         : std::nullopt;
  Bounds bounds = bishop_bounds(board.rows, armies);
  if (bounds.lower < bounds.upper && board.rows <= longest_staircase)
    bounds.lower = std::max<Integer>(
        bounds.lower, best_staircase(board.rows, armies, bounds.lower.get_si(), bounds.upper.get_si()).size);
  return bounds;
}

}  // namespace truce::armies
