// Counts the ways to place n peaceful rooks on n by n, with and without symmetry about the diagonal. The
// argument follows the rook of the first column, which is called the pivot.

#include <fmt/format.h>

#include "explain/chapter.hpp"

namespace truce::explanation {
namespace {

constexpr long most_drawn = 8;
constexpr long most_listed = 12;

// Draws the pivot as R in this row, its mirror image as r if it needs one, and x on the squares that they
// attack.
Cells position(int side, int row, bool diagonal) {
  return draw(side, side, [&](Square square) {
    const bool mirrored = diagonal && row > 0;
    if (square == Square{row, 0}) return "R";
    if (mirrored && square == Square{0, row}) return "r";
    const bool attacked =
        square.row == row || square.column == 0 || (mirrored && (square.row == 0 || square.column == row));
    return attacked ? "x" : ".";
  });
}

Derivation::Boards positions(int side, bool diagonal) {
  Derivation::Boards boards{{}, {}, Derivation::Boards::Shows::rooks};
  for (int row = 0; row < side; ++row) {
    boards.captions.push_back(
        fmt::format("{0} leaves {1}x{1}", square_name({row, 0}, side), side - (diagonal && row > 0 ? 2 : 1)));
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

Blocks all_placements(int drawn, long listed) {
  return {Derivation::Heading{"By the pivot rook: all placements"},
          Derivation::Paragraph{"Let P(n) count the ways to place n rooks at peace on n rows and columns. "
                                "Each column holds exactly one. Call the rook of the "
                                "first column the pivot, R. Wherever it stands, the squares that it does not "
                                "attack close up into a board with one row and one column fewer."},
          positions(drawn, false),
          Derivation::Paragraph{
              "The pivot has n positions, and the empty board has one placement, so P(0) = 1 and"},
          Derivation::Equation{"P(n)", notation_of("n*P(n-1)")},
          Derivation::Equation{"P(n)", notation_of("factorial(n)")},
          values(listed, false)};
}

Blocks symmetric_placements(int drawn, long listed) {
  return {
      Derivation::Heading{"By the pivot rook: placements symmetric about the diagonal"},
      Derivation::Paragraph{"Let Q(n) count the peaceful placements of n rooks that are unchanged by "
                            "reflection in the diagonal from top left to bottom right. "
                            "Follow the pivot R along the first column. On the diagonal it is its own mirror "
                            "image, and leaves a symmetric board smaller by one. "
                            "Anywhere else it forces a second rook r on its mirror image, and the squares "
                            "that neither attacks close up into a symmetric board smaller by two."},
      positions(drawn, true),
      Derivation::Paragraph{"One position is on the diagonal and n-1 are not, so Q(0) = Q(1) = 1 and"},
      Derivation::Equation{"Q(n)", notation_of("Q(n-1) + (n-1)*Q(n-2)")},
      values(listed, true)};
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

Blocks by_pivot(std::optional<long> side, bool diagonal) {
  const long listed = side.value_or(8);
  const auto drawn = static_cast<int>(side && *side <= most_drawn ? *side : 4);
  Blocks blocks = (diagonal ? symmetric_placements : all_placements)(drawn, listed);
  for (auto& block : (diagonal ? all_placements : symmetric_placements)(drawn, listed))
    blocks.push_back(std::move(block));
  blocks.emplace_back(Derivation::Heading{"Why the two differ"});
  blocks.emplace_back(Derivation::Paragraph{
      fmt::format("Both arguments move the same pivot. With the symmetry, a pivot off the diagonal also "
                  "fixes a second rook, which would otherwise have had n-1 "
                  "places to choose from. So on {0}x{0} there are P({0}) = {1} peaceful placements, and just "
                  "Q({0}) = {2} of them are symmetric. The question asked is answered by {3}.",
                  listed, pivot_count(listed, false).get_str(), pivot_count(listed, true).get_str(),
                  diagonal ? "Q" : "P")});
  return blocks;
}

}  // namespace truce::explanation
