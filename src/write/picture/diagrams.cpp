// Draws the boards that illustrate a derivation.

#include <fmt/format.h>

#include <algorithm>

#include "write/picture/boards.hpp"
#include "write/picture/ground.hpp"
#include "write/picture/shapes.hpp"

namespace truce::picture {
namespace {

using Shows = Derivation::Boards::Shows;

double largest_number_in(const Derivation::Cells& cells) {
  double largest = 1;
  for (const auto& row : cells) {
    for (const std::string& cell : row) largest = std::max(largest, std::strtod(cell.c_str(), nullptr));
  }
  return largest;
}

void add_cell(Ground& ground, const Derivation::Boards& boards, Square square, const std::string& cell,
              double largest) {
  auto& marks = ground.drawing.marks;
  const Point centre = ground.centre(square);
  Label label{cell, centre.x, centre.y, 46};
  Figure figure{glyph_of(boards.piece), square.column * square_units, square.row * square_units, paper};
  if (cell == "." || cell == "\\") {
    if (boards.shows == Shows::rooks) marks.emplace_back(Shape{box(square), 0xb5dcf4, paper, 3});
  } else if (boards.shows == Shows::numbers) {
    const double share = std::stod(cell) / largest;
    label.color = share > 0.7 ? paper : ink;
    marks.insert(marks.end(),
                 {Shape{box(square), blend(0xf2f8fc, 0x08519c, share * share), paper, 3}, label});
  } else if (boards.shows == Shows::letters) {
    marks.insert(
        marks.end(),
        {Shape{box(square, 7), blend(army_color((cell.back() - 'A') % 7), paper, 0.45), ink, 2}, label});
  } else if (boards.shows == Shows::armies) {
    figure.fill = army_color(army_letters.find(cell[0]));
    figure.badge = cell[0];
    marks.emplace_back(figure);
  } else if (cell == "x") {
    marks.emplace_back(Shape{cross(centre, 16), {}, boards.shows == Shows::moves ? ink : faint, 6});
  } else {
    if (boards.shows == Shows::rooks && cell == "R") figure.fill = army_color(1);
    marks.emplace_back(figure);
    if (boards.shows == Shows::rooks) marks.emplace_back(Label{cell, centre.x, centre.y + 8, 40});
  }
}

Drawing diagram(const Derivation::Boards& boards, std::size_t index) {
  const Derivation::Cells& cells = boards.boards[index];
  const auto rows = static_cast<int>(cells.size());
  const int columns = rows == 0 ? 0 : static_cast<int>(cells[0].size());
  Ground ground = ground_of({rows, columns});
  Drawing& drawing = ground.drawing;
  drawing.description = drawing.caption = boards.captions[index];
  const double largest = largest_number_in(cells);
  for (int i = 0; i < rows * columns; ++i)
    add_cell(ground, boards, {i / columns, i % columns}, cells[i / columns][i % columns], largest);
  // The diagonal line starts beyond a rook in the corner, so that it does not cross out the rook's letter.
  if (boards.has_diagonal && rows > 0) {
    const int start = cells[0][0] == "R" ? 85 : 0;
    drawing.marks.emplace_back(
        Shape{fmt::format("M {0} {0} L {1} {1} ", start, rows * square_units), {}, 0xb3261e, 6});
  }
  drawing.marks.insert(drawing.marks.end(), ground.frame.begin(), ground.frame.end());
  return std::move(drawing);
}

}  // namespace

std::vector<Drawing> draw(const Derivation::Boards& boards) {
  std::vector<Drawing> drawings;
  for (std::size_t i = 0; i < boards.boards.size(); ++i) drawings.push_back(diagram(boards, i));
  return drawings;
}

}  // namespace truce::picture
