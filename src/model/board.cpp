#include "model/board.hpp"

#include <algorithm>

namespace truce {

Integer Board::open_area() const {
  const auto closed = std::ranges::count_if(cells, [](Terrain cell) { return cell != Terrain::free; });
  return area() - closed - std::ssize(fixed);
}

bool Board::is_small(long squares) const {
  return rows <= most_squares && columns <= most_squares && rows * columns <= squares;
}

bool Board::has_walls() const {
  return std::ranges::find(cells, Terrain::wall) != cells.end();
}

void Board::set(int index, Terrain cell) {
  if (at(index) == cell) return;
  cells.resize(size(), Terrain::free);
  cells[index] = cell;
}

std::vector<bool> Board::open_squares() const {
  std::vector<bool> open(size());
  for (int i = 0; i < size(); ++i) open[i] = at(i) == Terrain::free;
  for (const FixedPiece& placed : fixed) open[index(placed.square)] = false;
  return open;
}

long distance_from_centre(const Board& board, int index) {
  const Square square = board.square(index);
  const long down = 2L * square.row + 1 - board.rows;
  const long across = 2L * square.column + 1 - board.columns;
  return down * down + across * across;
}

std::string file_name(long column) {
  std::string name;
  for (long rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
    name.insert(name.begin(), static_cast<char>('a' + (rest - 1) % 26));
  }
  return name;
}

std::string square_name(Square square, long rows) {
  return file_name(square.column) + std::to_string(rows - square.row);
}

}  // namespace truce
