#include "explain/chapter.hpp"

#include <fmt/format.h>

namespace truce::explanation {

Pairs::Pairs(const GridProblem& problem, Extent extent)
    : name(problem.piece().name()), in_n(extent == Extent::in_n) {
  if (!in_n) {
    rows = static_cast<int>(problem.board.rows);
    columns = static_cast<int>(problem.board.columns);
  }
  for (const Move& move : problem.piece().moves()) {
    for (int steps = 1; steps <= move.range; ++steps) {
      const Square offset{steps * move.down, steps * move.across};
      if (!in_n && (std::abs(offset.row) >= rows || std::abs(offset.column) >= columns)) break;
      offsets.insert({offset, {-offset.row, -offset.column}});
      reach = std::max({reach, std::abs(offset.row), std::abs(offset.column)});
    }
  }
}

std::string Pairs::call(const std::string& function) const {
  if (in_n) return function + "(n)";
  return rows == columns ? fmt::format("{}({})", function, rows)
                         : fmt::format("{}({}, {})", function, rows, columns);
}

std::vector<Square> Pairs::conflicts(Square square, int height, int width) const {
  std::vector<Square> found;
  for (const Square offset : offsets) {
    const Square other{square.row + offset.row, square.column + offset.column};
    if (Board{height, width}.contains(other)) found.push_back(other);
  }
  return found;
}

Integer Pairs::count_on(int side) const {
  std::size_t ordered = 0;
  for (int square = 0; square < side * side; ++square)
    ordered += conflicts({square / side, square % side}, side, side).size();
  return ordered / 2;
}

Cells draw(int rows, int columns, const std::function<std::string(Square)>& cell) {
  Cells cells(rows);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) cells[row].push_back(cell({row, column}));
  }
  return cells;
}

}  // namespace truce::explanation
