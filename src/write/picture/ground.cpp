#include "write/picture/ground.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "write/picture/shapes.hpp"

namespace truce::picture {
namespace {

constexpr int unit = square_units;
constexpr int label_size = 34;
constexpr int most_named_lines = 26;

// The dark squares are one path, made of every other row and every other column. The even-odd rule fills a
// square that lies in just one of those strips. On a large board only some lines are named, in larger type.
Drawing empty_board(int rows, int columns) {
  const int step = std::max(rows, columns) <= 26 ? 1 : 5 * (1 + std::max(rows, columns) / 100);
  const int size = step == 1 ? 34 : 18 * step;
  const int margin = size * (1 + static_cast<int>(std::to_string(rows).size())) * 2 / 3 + 10;
  Drawing drawing{-margin, -10, margin + columns * unit + 10, rows * unit + 10 + size * 8 / 5};
  std::string strips;
  for (int row = rows - 1; row >= 0; row -= 2) strips += rectangle(0, row * unit, columns * unit, unit);
  for (int column = 1; column < columns; column += 2)
    strips += rectangle(column * unit, 0, unit, rows * unit);
  drawing.marks = {Shape{rectangle(0, 0, columns * unit, rows * unit), light_square},
                   Shape{strips, dark_square}};
  for (int rank = step; rank <= rows; rank += step) {
    drawing.marks.emplace_back(
        Label{std::to_string(rank), -margin / 2, (rows - rank) * unit + unit / 2, size, faint});
  }
  for (int file = 0; file < columns; file += step) {
    drawing.marks.emplace_back(
        Label{file_name(file), file * unit + unit / 2, rows * unit + size * 4 / 5, size, faint});
  }
  return drawing;
}

Ground squares_ground(const Board& board) {
  const auto rows = static_cast<int>(board.rows);
  const auto columns = static_cast<int>(board.columns);
  return {empty_board(rows, columns),
          {{rectangle(0, 0, columns * unit, rows * unit), {}, ink, 4}},
          [](Square square) {
            return Point{square.column * unit + unit / 2, square.row * unit + unit / 2};
          },
          [](Square square, int cells) {
            return rectangle(square.column * unit, square.row * unit, cells * unit, unit);
          }};
}

bool is_inside(const Board& board, Square square) {
  return board.contains(square) && board.at(board.index(square)) != Terrain::outside;
}

// Edges that are joined get arrows of one colour, which would lie on each other if the board were glued up.
void add_seam(Ground& ground, std::array<Point, 2> edge, std::array<Point, 2> other, Color color) {
  for (const auto& [from, to] : {edge, other})
    ground.frame.push_back({arrow(from.x, from.y, to.x, to.y), color, paper, 2});
}

// The corners are those of the top left, the top right and the bottom left.
void add_seams(Ground& ground, const Board& board, std::array<Point, 3> corners, bool is_twisted) {
  const auto [origin, right, down] = corners;
  const Point far{right.x + down.x - origin.x, right.y + down.y - origin.y};
  if (board.size() == 0 || board.wrap == Wrap::none) return;
  add_seam(ground, {down, origin}, is_twisted ? std::array{right, far} : std::array{far, right},
           army_color(0));
  if (board.wraps_rows()) add_seam(ground, {origin, right}, {down, far}, army_color(5));
}

Ground wrapped_ground(const Board& board, bool is_twisted) {
  Ground ground = squares_ground(board);
  const auto width = static_cast<int>(board.columns) * unit;
  add_seams(ground, board, {{{0, 0}, {width, 0}, {0, static_cast<int>(board.rows) * unit}}}, is_twisted);
  if (board.wrap == Wrap::none) return ground;
  ground.drawing.top -= 8;
  ground.drawing.height += 8;
  ground.drawing.width += 8;
  return ground;
}

// What is outside a shape is painted over, and the frame goes round what is left.
Ground ground_in(const look::Squares& squares, const Board& board) {
  Ground ground = wrapped_ground(board, squares.is_twisted);
  if (!squares.is_cut) return ground;
  std::string outside;
  std::string border;
  for (int row = -1; row < board.rows; ++row) {
    for (int column = -1, run = 0; column <= board.columns; ++column) {
      const bool is_in = is_inside(board, {row, column});
      const Point corner{(column + 1) * unit, (row + 1) * unit};
      if (is_in != is_inside(board, {row + 1, column}))
        border += segment({corner.x - unit - 2, corner.y}, {corner.x + 2, corner.y});
      if (is_in != is_inside(board, {row, column + 1}))
        border += segment({corner.x, corner.y - unit - 2}, {corner.x, corner.y + 2});
      if (!is_in && board.contains({row, column})) {
        ++run;
      } else if (run > 0) {
        outside += ground.outline({row, column - run}, run);
        run = 0;
      }
    }
  }
  if (!outside.empty())
    ground.drawing.marks.insert(ground.drawing.marks.begin() + 2, Shape{outside, paper, paper, 2});
  ground.frame = {{border, {}, ink, 4}};
  return ground;
}

// Hexagons have three tints, so that a bishop keeps to one. A rank is named at its end, and a file at
// its foot.
Ground ground_in(const look::Hexagons& hexagons, const Board& board) {
  constexpr int across = 116;
  constexpr int down = 100;
  constexpr int margin = 60;
  constexpr Point corners[] = {{58, -33}, {58, 33}, {0, 67}, {-58, 33}, {-58, -33}, {0, -67}};
  constexpr Step neighbours[] = {{0, 1}, {1, 1}, {1, 0}, {0, -1}, {-1, -1}, {-1, 0}};  // beyond each side
  const auto rows = static_cast<int>(board.rows);
  const int unused = hexagons.is_centred ? rows / 2 : 0;
  Ground ground;
  ground.centre = [=](Square square) {
    return Point{square.column * across + (rows - square.row - unused) * across / 2, square.row * down};
  };
  const auto corner = [corners, centre = ground.centre](Square square, int i) {
    return Point{centre(square).x + corners[i % 6].x, centre(square).y + corners[i % 6].y};
  };
  ground.outline = [=](Square first, int cells) {
    std::string path;
    for (Square square = first; square.column < first.column + cells; ++square.column) {
      for (int i = 0; i < 6; ++i)
        path += fmt::format("{} {} {} ", i == 0 ? 'M' : 'L', corner(square, i).x, corner(square, i).y);
      path += "Z ";
    }
    return path;
  };
  std::string border;
  int right = 0;
  for (int row = 0; row < rows; ++row) {
    std::array<std::string, 3> tints;
    for (Square square{row, 0}; square.column < board.columns; ++square.column) {
      if (!is_inside(board, square)) continue;
      tints[(row + square.column) % 3] += ground.outline(square, 1);
      const Point centre = ground.centre(square);
      right = std::max(right, centre.x + across / 2);
      for (int i = 0; i < 6; ++i) {
        if (is_inside(board, {row + neighbours[i].down, square.column + neighbours[i].across})) continue;
        border += segment(corner(square, i), corner(square, i + 1));
        if (std::max(board.rows, board.columns) > most_named_lines) continue;
        const bool is_named_at_right = unused > 0 && row > unused;  // where the files have the left edge
        if (i == (is_named_at_right ? 0 : 3))
          ground.drawing.marks.emplace_back(
              Label{std::to_string(rows - row), centre.x + (is_named_at_right ? 88 : -88),
                    centre.y + (is_named_at_right ? 12 : -12), label_size, faint});
        if (i == 2)
          ground.drawing.marks.emplace_back(
              Label{file_name(square.column), centre.x - 44, centre.y + 78, label_size, faint});
      }
    }
    for (int tint = 0; tint < 3; ++tint) {
      if (!tints[tint].empty())
        ground.drawing.marks.emplace_back(Shape{tints[tint], blend(light_square, 0xc4bba4, tint / 2.0)});
    }
  }
  ground.frame = {{border, {}, ink, 4}};
  const auto beyond = [&](int row, int column) {
    return Point{ground.centre({row, column}).x - across / 4, row * down - down / 2};
  };
  add_seams(ground, board, {beyond(0, 0), beyond(0, static_cast<int>(board.columns)), beyond(rows, 0)},
            false);
  const int slant = board.wrap == Wrap::none ? 0 : across / 2;
  ground.drawing = {-margin, -80, margin + right + 10 + slant,    rows * down + 90,
                    {},      {},  std::move(ground.drawing.marks)};
  return ground;
}

// The layers lie side by side. With four dimensions or more, their last coordinate goes across the page.
Ground ground_in(const look::Layers& box, const Board& board) {
  constexpr int gap = 90;
  const auto rows = static_cast<int>(box.sides.end()[-2]);
  const auto columns = static_cast<int>(board.columns);
  const auto layers = static_cast<int>(board.rows / rows);
  const int abreast =
      box.sides.size() > 3 ? static_cast<int>(box.sides.end()[-3])
      : layers <= 3        ? layers
                    : std::min(layers, static_cast<int>(std::ceil(std::sqrt(1.0 * layers * rows / columns))));
  const auto corner_of = [=](Square square) {
    const int layer = square.row / rows;
    return Point{layer % abreast * (columns * unit + gap) + square.column * unit,
                 layer / abreast * (rows * unit + gap) + square.row % rows * unit};
  };
  Ground ground{{-70, -gap + 20, abreast * (columns * unit + gap),
                 (layers + abreast - 1) / abreast * (rows * unit + gap) + 40},
                {},
                [=](Square square) {
                  return Point{corner_of(square).x + unit / 2, corner_of(square).y + unit / 2};
                },
                [=](Square square, int cells) {
                  return rectangle(corner_of(square).x, corner_of(square).y, cells * unit, unit);
                }};
  for (int top = 0; top < board.rows; top += rows) {
    const Point corner = corner_of({top, 0});
    const Coordinates place = board.coordinates({top, 0});
    const std::string whole = rectangle(corner.x, corner.y, columns * unit, rows * unit);
    std::string strips;
    for (long row = std::accumulate(place.begin(), place.end(), 0L) % 2; row < rows; row += 2)
      strips += ground.outline({top + static_cast<int>(row), 0}, columns);
    for (int column = 1; column < columns; column += 2)
      strips += rectangle(corner.x + column * unit, corner.y, unit, rows * unit);
    ground.drawing.marks.insert(
        ground.drawing.marks.end(),
        {Shape{whole, light_square}, Shape{strips, dark_square},
         Label{fmt::format("layer {}", fmt::join(place.begin(), place.end() - 2, ",")),
               corner.x + columns * unit / 2, corner.y - 32, label_size, faint}});
    for (int row = 0; row < rows && board.rows < 100; ++row)
      ground.drawing.marks.emplace_back(Label{std::to_string(board.rows - top - row), corner.x - 32,
                                              corner.y + row * unit + unit / 2, 28, faint});
    ground.frame.push_back({whole, {}, ink, 4});
    add_seams(ground, board,
              {corner, {corner.x + columns * unit, corner.y}, {corner.x, corner.y + rows * unit}}, false);
  }
  return ground;
}

Ground ground_in(const look::Vertices& vertices, const Board& board) {
  constexpr int radius = 54;
  constexpr int margin = 110;
  const std::vector<Point> points = lay_out(*vertices.graph, 190);
  Ground ground{
      {-margin, -margin},
      {},
      [=](Square square) { return points[square.column]; },
      [=](Square square, int) { return circle(points[square.column].x, points[square.column].y, radius); }};
  for (int v = 0; v < std::ssize(points); ++v) {
    std::string edges;
    for (const int other : (*vertices.graph)[v]) edges += other < v ? segment(points[v], points[other]) : "";
    if (!edges.empty()) ground.drawing.marks.emplace_back(Shape{edges, {}, faint, 4});
    ground.drawing.width = std::max(ground.drawing.width, points[v].x + 2 * margin);
    ground.drawing.height = std::max(ground.drawing.height, points[v].y + 2 * margin);
  }
  for (int v = 0; v < std::ssize(points); ++v) {
    ground.drawing.marks.insert(
        ground.drawing.marks.end(),
        {Shape{ground.outline({0, v}, 1), light_square, ink, 3},
         Label{board.name_of({0, v}), points[v].x, points[v].y + radius + 24, label_size}});
  }
  return ground;
}

}  // namespace

std::string box(Square square, int inset) {
  return rectangle(square.column * square_units + inset, square.row * square_units + inset,
                   square_units - 2 * inset, square_units - 2 * inset);
}

std::string segment(Point from, Point to) {
  return fmt::format("M {} {} L {} {} ", from.x, from.y, to.x, to.y);
}

std::string cross(Point centre, int arm) {
  return fmt::format("M {0} {1} L {2} {3} M {0} {3} L {2} {1} ", centre.x - arm, centre.y - arm,
                     centre.x + arm, centre.y + arm);
}

Ground ground_of(const Board& board) {
  if (board.rows == 0 || board.columns == 0) return squares_ground({});
  return std::visit([&](const auto& look) { return ground_in(look, board); }, board.look());
}

}  // namespace truce::picture
