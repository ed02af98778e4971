// Counts attacking pairs by the handshake lemma. The degree of a square is the number of squares that form an
// attacking pair with it, so the degrees add up to twice the number of pairs.

#include <fmt/format.h>

#include <map>

#include "explain/chapter.hpp"

namespace truce::explanation {
namespace {

int degree_of(const Pairs& pairs, Square square, int rows, int columns) {
  return static_cast<int>(pairs.conflicts(square, rows, columns).size());
}

// Counts the squares of each degree. The reach is the most rows or columns that a move spans. On a side of at
// least twice the reach, a row is either among the `reach` nearest to an edge, or one of the n - 2 * reach
// middle rows, which are all alike. The same holds for columns.
std::map<int, Polynomial> squares_by_degree(const Pairs& pairs) {
  const int rows = pairs.in_n ? 2 * pairs.reach + 1 : pairs.rows;
  const int columns = pairs.in_n ? rows : pairs.columns;
  const auto lines_like = [&](int line) {
    return pairs.in_n && line == pairs.reach ? Polynomial::variable('n') - (rows - 1) : Polynomial(1);
  };
  std::map<int, Polynomial> squares;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      squares[degree_of(pairs, {row, column}, rows, columns)] += lines_like(row) * lines_like(column);
    }
  }
  return squares;
}

}  // namespace

Chapter by_degrees(const Pairs& pairs, Page& page) {
  page.heading("Adding up the degrees");
  page.say(
      fmt::format("The attacking degree of a square is the number of squares on which a second {0} would "
                  "form an attacking pair with a {0} there.",
                  pairs.name));
  if (page.is_worksheet) page.say("Write its degree on every square, and then fill in the table.");
  const int rows = pairs.in_n ? 2 * pairs.reach + 2 : pairs.rows;
  const int columns = pairs.in_n ? rows : pairs.columns;
  if (std::max(rows, columns) <= widest_drawing && rows * columns > 0) {
    const auto degree = [&](Square square) {
      return page.is_worksheet ? "." : std::to_string(degree_of(pairs, square, rows, columns));
    };
    page.show({{fmt::format("The degrees on {}x{}", rows, columns)},
               {draw(rows, columns, degree)},
               Derivation::Boards::Shows::numbers});
  }
  if (pairs.in_n)
    page.say(fmt::format(
        "A move spans at most {0} rows or columns, so only the {0} lines nearest to each edge lose moves, "
        "and the other n-{1} are alike. For n >= {1}, that gives the number of squares of each degree.",
        pairs.reach, 2 * pairs.reach));

  Derivation::Table table{{{"Degree", "Squares", "Sum of their degrees"}}};
  std::vector<Notation> sums;
  Polynomial ordered;
  for (const auto& [degree, squares] : squares_by_degree(pairs)) {
    ordered += squares * degree;
    sums.push_back(math_of(squares * degree));
    table.cells.push_back({std::to_string(degree), math_of(squares).text(), sums.back().text()});
  }
  const Polynomial unordered = ordered * fraction(1, 2);
  page.table(table, 0);
  page.say(
      "Their sum g counts the ways to place a first piece and then a second in attack with it, which is the "
      "count for two distinct pieces.");
  page.working(Derivation::Equation{pairs.call("g"), sum_of(sums)});
  page.result(pairs.call("g"), math_of(ordered));
  page.tell("Each pair of identical pieces has been counted twice, once from each end, so halve it.",
            "How often has each pair of identical pieces been counted?");
  page.result(pairs.call("f"), math_of(unordered));
  return {unordered, 2 * pairs.reach};
}

}  // namespace truce::explanation
