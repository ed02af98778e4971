// Groups of permutations, and how those of the plane move squares.

#include <set>

#include "model/symmetry.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

TEST(Group, ProductsOnThePlaneMoveSquaresInTurn) {
  const Board board{5, 5};
  const Square probe{0, 1};  // its eight images differ
  ASSERT_EQ(plane::symmetries().order(), 8);
  for (const Symmetry& first : plane::symmetries().members()) {
    EXPECT_EQ(plane::symmetries().members()[plane::number_of(first)], first);
    for (const Symmetry& second : plane::symmetries().members())
      EXPECT_EQ(apply(second * first, board, probe), apply(second, board, apply(first, board, probe)));
  }
}

TEST(Group, TheHexagonHasTwelveSymmetriesAndThreeMirrorsOfEachKind) {
  const Symmetry turn({1, 2, 3, 4, 5, 0});
  const Group mirror({Symmetry({0, 5, 4, 3, 2, 1})});
  const Group all = mirror.joined(Group({turn}));
  EXPECT_EQ(all.order(), 12);
  EXPECT_EQ(turn.order(), 6);
  EXPECT_TRUE((turn * turn.inverse()).is_identity());
  EXPECT_EQ(all.those_that([](const Symmetry& symmetry) { return symmetry(0) == 0; }), mirror);
  std::set<Group> conjugates;
  for (const Symmetry& g : all.members()) conjugates.insert(mirror.conjugate(g));
  EXPECT_EQ(conjugates.size(), 3);
  EXPECT_EQ(conjugates.begin()->joined(*conjugates.rbegin()).order(), 6);
}

}  // namespace
}  // namespace truce::test
