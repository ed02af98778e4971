// Converts a drawing to greyscale, keeping pieces of different colours easy to tell apart.
#include <map>

#include "write/picture/boards.hpp"
#include "write/picture/shapes.hpp"

namespace truce::picture {
namespace {

// The grey of the same brightness, by the weights of ITU-R BT.601.
Color grey_of(Color color) {
  return 0x010101 * ((299 * (color >> 16) + 587 * (color >> 8 & 255) + 114 * (color & 255)) / 1000);
}

}  // namespace

void make_grey(Drawing& drawing) {
  constexpr Color darkest_piece = 0x3c3c3c;
  std::map<std::pair<Color, Color>, int> ranks;  // of the pieces' colours, from dark to light
  for (const auto& mark : drawing.marks) {
    if (const auto* figure = std::get_if<Figure>(&mark)) ranks[{grey_of(figure->fill), figure->fill}];
  }
  int last = -1;
  for (auto& [color, rank] : ranks) rank = ++last;
  for (auto& mark : drawing.marks) {
    if (auto* figure = std::get_if<Figure>(&mark)) {
      const Color grey = grey_of(figure->fill);
      figure->fill = last < 2 ? grey : blend(darkest_piece, paper, 1.0 * ranks[{grey, figure->fill}] / last);
    } else if (auto* shape = std::get_if<Shape>(&mark)) {
      for (std::optional<Color>* color : {&shape->fill, &shape->stroke}) {
        if (*color) *color = grey_of(**color);
      }
    } else {
      std::get<Label>(mark).color = grey_of(std::get<Label>(mark).color);
    }
  }
}

}  // namespace truce::picture
