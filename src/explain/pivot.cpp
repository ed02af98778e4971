// Derives recurrences for the ways to place n peaceful rooks on n by n, with and without symmetry about the
// diagonal. The argument follows the rook of the first column, which is called the pivot.

#include <fmt/format.h>

#include "explain/chapter.hpp"

namespace truce::explanation {
namespace {

constexpr long most_drawn = 8;
constexpr long most_listed = 12;

// Draws the pivot as R in this row, its mirror image as r if it needs one, and x on the squares that they
// attack. A backslash is a free square on the mirror.
Cells position(int side, int row, bool diagonal) {
  return draw(side, side, [&](Square square) {
    const bool mirrored = diagonal && row > 0;
    if (square == Square{row, 0}) return "R";
    if (mirrored && square == Square{0, row}) return "r";
    const bool attacked =
        square.row == row || square.column == 0 || (mirrored && (square.row == 0 || square.column == row));
    return attacked ? "x" : diagonal && square.row == square.column ? "\\" : ".";
  });
}

Derivation::Boards positions(int side, bool diagonal, const Page& page) {
  Derivation::Boards boards{{}, {}, Derivation::Boards::Shows::rooks, 'R', diagonal};
  for (int row = 0; row < side; ++row) {
    const std::string left =
        page.is_worksheet ? "____" : fmt::format("{0}x{0}", side - (diagonal && row > 0 ? 2 : 1));
    boards.captions.push_back(fmt::format("R on {} leaves {}", square_name({row, 0}, side), left));
    boards.boards.push_back(position(side, row, diagonal));
  }
  return boards;
}

Derivation::Table values(long side, bool diagonal) {
  Derivation::Table table{{{"n", "From the smaller boards", diagonal ? "Q(n)" : "P(n)"}}};
  for (long n = 1; n <= side; ++n) {
    if (n > most_listed && n < side) continue;
    const std::string before = pivot_count(n - 1, diagonal).get_str();
    const std::string step =
        !diagonal ? fmt::format("{}*{}", n, before)
        : n == 1  ? before
                  : fmt::format("{} + {}*{}", before, n - 1, pivot_count(n - 2, true).get_str());
    table.cells.push_back({std::to_string(n), step, pivot_count(n, diagonal).get_str()});
  }
  return table;
}

void all_placements(int drawn, long listed, Page& page) {
  page.heading("All placements");
  page.say(
      "Let P(n) count the ways to place n rooks at peace on n rows and columns. Each column holds exactly "
      "one. Call the rook of the first column the pivot, R. Wherever it stands, the squares that it does not "
      "attack close up into a smaller board.");
  page.show(positions(drawn, false, page));
  page.tell(
      "The pivot has n positions, and each leaves a board with one row and one column fewer. The empty board "
      "has one placement, so P(0) = 1 and",
      "How many positions has the pivot? Write P(n) by means of a smaller board, starting from P(0) = 1.");
  page.result("P(n)", notation_of("n*P(n-1)"));
  page.working(Derivation::Equation{"P(n)", notation_of("factorial(n)")});
  page.table(values(listed, false), 1);
}

void symmetric_placements(int drawn, long listed, Page& page) {
  page.heading("Placements that are symmetric about the diagonal");
  page.say(
      "Let Q(n) count the peaceful placements of n rooks that are unchanged by reflection in the diagonal "
      "from top left to bottom right. Follow the pivot R along the first column. On the diagonal it is its "
      "own mirror image. Anywhere else it forces a second rook r on its mirror image. The squares that "
      "neither attacks close up into a smaller board, which must be symmetric too.");
  page.show(positions(drawn, true, page));
  page.tell(
      "One position is on the diagonal, and leaves a board smaller by one. The other n-1 leave a board "
      "smaller by two. So Q(0) = Q(1) = 1 and",
      "How many positions are there of each kind? Write Q(n) by means of smaller boards, starting from Q(0) "
      "= Q(1) = 1.");
  page.result("Q(n)", notation_of("Q(n-1) + (n-1)*Q(n-2)"));
  page.table(values(listed, true), 1);
}

}  // namespace

Integer pivot_count(long side, bool diagonal) {
  Integer before = 0;
  Integer count = 1;
  for (long n = 1; n <= side; ++n) {
    before = diagonal ? Integer(count + (n - 1) * before) : n * count;
    before.swap(count);
  }
  return count;
}

void by_pivot(std::optional<long> side, bool diagonal, Page& page) {
  const long listed = side.value_or(8);
  const auto drawn = static_cast<int>(side && *side <= most_drawn ? *side : 4);
  all_placements(drawn, listed, page);
  symmetric_placements(drawn, listed, page);
  page.heading("Why the two differ");
  page.tell(
      fmt::format("Both arguments move the same pivot. With the symmetry, a pivot off the diagonal also "
                  "fixes a second rook, which would otherwise have had n-1 "
                  "places to choose from. So on {0}x{0} there are P({0}) = {1} peaceful placements, and just "
                  "Q({0}) = {2} of them are symmetric. The question asked is answered by {3}.",
                  listed, pivot_count(listed, false).get_str(), pivot_count(listed, true).get_str(),
                  diagonal ? "Q" : "P"),
      "Both arguments move the same pivot. Why does the second give so many fewer placements?");
}

}  // namespace truce::explanation
