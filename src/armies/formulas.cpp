#include "armies/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "armies/bishops/bounds.hpp"
#include "armies/bishops/densities.hpp"
#include "armies/bishops/staircase.hpp"
#include "armies/kings.hpp"
#include "armies/knights.hpp"
#include "armies/lower/constructions.hpp"
#include "armies/lower/floor_plan.hpp"
#include "armies/rectangles.hpp"
#include "base/notation.hpp"
#include "truce/error.hpp"

namespace truce::armies {
namespace {

Formula limit_only(const Growth& growth, std::string argument) {
  Formula formula;
  formula.proved = true;
  formula.argument = std::move(argument);
  formula.growth = growth;
  return formula;
}

Formula closed_form(std::string_view expression, long from, int period, const Rational& limit,
                    std::string argument) {
  Formula formula = limit_only({limit, limit}, std::move(argument));
  formula.expression = notation_of(expression);
  formula.valid_from = from;
  formula.period = period;
  return formula;
}

ArmyTheorem of_one_army() {
  return {closed_form("n^2", 0, 1, 1, "One army has no enemy, and fills the board."),
          [](const ArmyBoard& army_board, Run&) { return ArmySquares{army_board.squares}; },
          "One army has no enemy, so it fills the board.",
          {"There are no more squares."}};
}

ArmyTheorem of_rooks(int armies) {
  const std::string lines = fmt::format("floor(2*n/{})", armies);
  const auto build = [armies](const ArmyBoard& army_board, Run&) {
    const auto side = static_cast<int>(army_board.board.rows);
    const Sizes sizes(armies, static_cast<int>(rook_army(side, armies).get_si()));
    return along_diagonal(army_board.board, share_lines(sizes, side, side).value());
  };
  return {closed_form(
              "floor(" + lines + "^2/4)", 0, armies, fraction(1, armies * armies),
              fmt::format("No row or column holds two armies, so some army has at most s = {} of them, and "
                          "at most floor(s^2/4) rooks. Rectangles along the diagonal reach that.",
                          lines)),
          build,
          fmt::format("Let s = {}. Give each army a rectangle of floor(s/2) by ceil(s/2) squares, half of "
                      "them upright and half lying down, corner to corner along the diagonal. They share no "
                      "row or column, and they need at most n of each.",
                      lines),
          {fmt::format("No row or column holds two armies. There are 2n of those lines, so one of the {} "
                       "armies stands on at most s.",
                       armies),
           "An army on r rows and c columns has at most r*c rooks. With r + c at most s, that is largest "
           "when r and c are as near as they can be, and is then floor(s^2/4)."}};
}

ArmySquares best_bishops(const ArmyBoard& army_board, int armies) {
  const Bounds bounds = bishop_bounds(army_board.board.rows, armies);
  return best_staircase(army_board.board.rows, armies, bounds.lower.get_si(), bounds.upper.get_si())
      .camps(army_board.board, armies);
}

ArmyTheorem of_bishops(int armies, const Run& run) {
  ArmyTheorem theorem{
      {}, [armies](const ArmyBoard& army_board, Run&) { return best_bishops(army_board, armies); }, "", {}};

  const std::string staircase =
      "Bishops never meet across the colours of the squares. On one colour, list the diagonals of one slope "
      "from short to long, and those of the other from long to short. In a staircase each army takes a run "
      "from each list, in the same order, and stands where its diagonals cross. ";
  const std::string prices =
      "Let the price of an army be the total length of the diagonals that it stands on. No diagonal holds "
      "two armies, and each square is on two diagonals, so all the prices add up to at most 2n^2.";
  const std::string bipartition =
      "Give each diagonal of one colour to one of two sides, and let x and y count the squares where a "
      "side's own diagonals cross. Counting the crossings in order shows that, for some p, sqrt(2x + p^2 + "
      "p) + sqrt(2y + p^2 + p) is at most n + p + 1. ";
  if (armies == 2) {
    theorem.formula =
        closed_form("floor(n^2/2)", 0, 2, fraction(1, 2),
                    "Each army takes one colour of square, and the smaller cannot have over half.");
    theorem.construction =
        "Bishops never meet across the colours of the squares, so each army takes one colour.";
    theorem.bound = {"Two equal armies on n^2 squares have at most floor(n^2/2) pieces each."};
  } else if (armies == 3) {
    theorem.formula = limit_only(
        bishop_growth(3, run),
        "k*n^2 - 4*n <= a(n) <= k*(n+1/2)^2 + 1/4, where k = (2*t+1)/(t^2+t+1)^2 and t is the positive root "
        "of t^4 + 2*t^3 - 4*t - 2; so a(n)/n^2 tends to k. This is Theorem 2 of truce's docs/proofs.md.");
    theorem.construction =
        staircase + "Each colour is shared two to one, and the smaller shares are the third army.";
    theorem.bound = {
        "Take three armies of size s. One colour holds at least 3s/2 of the 3s bishops. Its largest army "
        "there has from s/2 to s of them, and the other two have the rest.",
        bipartition + "The best case is x = s and y = s/2, and the best p then gives the bound below."};
  } else if (armies == 4) {
    theorem.formula =
        closed_form("floor(n^2/6)", 0, 6, fraction(1, 6),
                    "A staircase reaches it, and four larger armies would need diagonals of over "
                    "2*n^2 squares in all. This is Theorem 1 of truce's docs/proofs.md.");
    theorem.construction =
        staircase +
        "Two armies share each colour. With k the nearest whole number to n/3, the cuts can be made so that "
        "each gets (n^2 - (n-3k)^2)/6 + e squares, where e >= -1/2. That is a whole number above n^2/6 - 1.";
    theorem.bound = {
        prices +
            " So four armies of s = floor(n^2/6) + 1 cannot fit, if every such army has a price "
            "above n^2/2. For n < 60 a computer finds the least price, by going through the "
            "diagonals in order. Here is the argument for n >= 60, without its algebra.",
        bipartition +
            "A finer count shows that x and y can both be above n^2/6 only if they are equal, and "
            "the colour has (n^2+1)/2 squares.",
        "Make the army's diagonals one side. On a colour of T squares its price is T + x - y. If "
        "the whole army stands there, then x > n^2/6. Either y < x, or the two are equal on the "
        "larger colour, and in both cases the price is above n^2/2.",
        "Otherwise the army has a part on each colour. By the inequality above, a part of z bishops "
        "costs at least 3z - n/2 - 1, and the smaller part costs at least 3z + n/2 + 1. Together "
        "they cost at least 3s, which is above n^2/2."};
  } else {
    theorem.formula = limit_only(bishop_growth(armies, run),
                                 "A staircase gives the lower bound. Prices on the diagonals give the upper "
                                 "one, k, and show that a(n) <= k*(n+1)^2 for "
                                 "every n, by Theorem 11 of truce's docs/proofs.md. It is a conjecture that "
                                 "the best staircase is always largest.");
    theorem.construction =
        staircase + "One army may stand on both colours. Dynamic programming finds the best cuts.";
    theorem.bound = {
        "Give each diagonal a price that depends on its length. No diagonal holds two armies, so on each "
        "colour the "
        "armies pay at most the price of all its diagonals. One colour holds at least half of the bishops.",
        "Dynamic programming finds the least that a part of each size pays, on a triangle into which a "
        "colour of any "
        "board can be scaled. A linear programme chooses the prices, so that armies a little larger than the "
        "staircase cannot pay. A small gap remains."};
  }
  return theorem;
}

ArmyTheorem of_two_kings() {
  ArmyTheorem theorem;
  theorem.formula =
      closed_form("n*(n-1)/2-mod(n+1,2)", 1, 2, fraction(1, 2),
                  "Pushing the armies apart keeps the peace, and then two equal armies this large have n "
                  "empty squares between them, or n + 1 if n is even. This is due to Berend, Korach and "
                  "Zucker (2008), and is Theorem 4 of truce's docs/proofs.md.");
  theorem.build = [](const ArmyBoard& army_board, Run&) {
    return king_camps(army_board.board, static_cast<int>(equal_king_armies(army_board.board).get_si()));
  };
  theorem.construction =
      "One empty line parts the armies. If n is even, it takes a step in the middle, which costs one more "
      "square, and another square is left over.";
  theorem.bound = {
      "In every row, push the first army to the left and the second to the right. They stay at peace. "
      "Sorting the rows keeps the peace too, so the first army may be taken to be a staircase in a corner.",
      "Count the empty squares along its edge. If it runs from side to side they are n, and one more unless "
      "the edge is straight. If it only cuts off a corner of k by w, they are at least k + w - 1, and k*w "
      "must hold an army. Each case leaves too little room for larger armies."};
  return theorem;
}

ArmyTheorem of_two_knights() {
  ArmyTheorem theorem;
  theorem.formula = closed_form(
      "floor((n-1)^2/2)", 7, 2, fraction(1, 2),
      "Two halves of the board reach it for every n >= 1. Theorem 6 of truce's docs/proofs.md shows that "
      "larger armies do not fit: by an exhaustive search up to n = 30, and from there by counting the "
      "squares "
      "that one colour of each army attacks.");
  theorem.build = [](const ArmyBoard& army_board, Run&) { return knight_halves(army_board.board); };
  theorem.construction =
      "Each army takes half of the board, as Fondanaiche and Baiocchi found. If n is even, the two middle "
      "columns are empty. If n is odd, the middle column is, and every other square of the two beside it.";
  theorem.bound = {
      "Up to n = 30 a search rules out larger armies. Here is a sketch for n >= 31. Every move changes "
      "colour, so "
      "keep the black knights of one army and the white knights of the other, in the way that keeps at least "
      "an "
      "army's worth. Count the three rows at each end for less than the rest. The white squares that the "
      "black "
      "knights attack then outweigh those knights by at most n - 1.",
      "Pair each column with one that is one or two away. The moves between them form zigzags, and each "
      "zigzag "
      "uses up some of that allowance, unless one part fills every other square of it. Adding up these costs "
      "shows that each part fills its colour of some column, apart from an end, and likewise of some row.",
      "Where the column of one part crosses the row of the other, two of their knights attack each other."};
  return theorem;
}

std::string less_by(int armies, const Rational& loss) {
  return fmt::format("n^2/{} - {}n{}", armies, loss.get_num() == 1 ? "" : loss.get_num().get_str() + "*",
                     loss.get_den() == 1 ? "" : "/" + loss.get_den().get_str());
}

// For up to nine armies of knights, a numerical search among all layouts found none better than the blocks.
std::string upper_limit_of_blocks(const Piece& piece, int armies) {
  constexpr int most_conjectured = 9;
  if (!is_two_armies_of_knights({2, 2}, piece, 2))
    return fmt::format("a(n) <= n^2/{}, as the armies share the squares.", armies);
  return fmt::format(
      "a(n) <= {} + o(n), by Theorem 13.{}", less_by(armies, least_loss_of_knights(armies)),
      armies > most_conjectured
          ? ""
          : " It is a conjecture that the lower bound has the right term in n, to four decimals.");
}

ArmyTheorem in_blocks(const Piece& piece, int armies) {
  return {
      limit_only(
          {fraction(1, armies), fraction(1, armies)},
          fmt::format(
              "a(n) >= {} - c for a constant c, by the blocks of Theorem 9 of truce's docs/proofs.md. {}",
              less_by(armies, loss_of_blocks(piece.reach(), armies)), upper_limit_of_blocks(piece, armies))),
      [armies](const ArmyBoard& army_board, Run& run) { return best_construction(army_board, armies, run); },
      fmt::format("No move goes farther than {} up or down, or {} across. So cut the board into strips, and "
                  "the strips into a block for "
                  "each army, with gaps that wide. The pictures show the best of truce's constructions.",
                  piece.reach().down, piece.reach().across),
      {fmt::format("The {0} armies share n^2 squares, so none has more than n^2/{0}.", armies)}};
}

ArmyTheorem of_two_queens() {
  Formula formula = closed_form("floor(7*n^2/48)", 10, 24, fraction(7, 48),
                                "Ainley's pentagons (1977) reach it on the boards that have been tried, and "
                                "no larger armies are known (OEIS A250000). Their area is 7/48, by truce's "
                                "docs/proofs.md. Queens are also rooks, which gives 1/4.");
  formula.proved = false;
  formula.growth->upper = fraction(1, 4);
  return {
      formula,
      [](const ArmyBoard& army_board, Run& run) { return best_construction(army_board, 2, run); },
      "Each army fills two pentagons, as Ainley found in 1977.",
      {"No row or column holds both armies, so one of them has at most n of those lines and n^2/4 queens."}};
}

}  // namespace

ArmyTheorem theorem_for(const Piece& piece, int armies, const Run& run) {
  const Board square{2, 2};
  if (armies == 1) return of_one_army();
  if (piece.is_rook()) return of_rooks(armies);
  if (piece.is_bishop()) return of_bishops(armies, run);
  if (is_two_armies_of_kings(square, piece, armies)) return of_two_kings();
  if (is_two_armies_of_knights(square, piece, armies)) return of_two_knights();
  if (piece.is_short_range()) return in_blocks(piece, armies);
  if (armies == 2 && piece.only_rides() && piece.line_directions().size() == 4 && piece.rides(0, 1) &&
      piece.rides(1, 0) && piece.rides(1, 1) && piece.rides(1, -1))
    return of_two_queens();
  throw InputError(
      fmt::format("truce knows how armies grow for rooks, bishops, pieces of short range and two armies of "
                  "queens, but not for {} armies of the {}; truce armies gives bounds on each board",
                  armies, piece.name()));
}

}  // namespace truce::armies
