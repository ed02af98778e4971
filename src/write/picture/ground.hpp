// Draws an empty board of any geometry.
#pragma once

#include <functional>

#include "model/board.hpp"
#include "write/picture/drawing.hpp"

namespace truce::picture {

constexpr Color light_square = 0xf7f4ec;
constexpr Color dark_square = 0xd9d2c0;
constexpr Color faint = 0x6b6f76;

/// The most vertices of a graph that is laid out.
constexpr int most_drawn_vertices = 300;

struct Point {
  int x;
  int y;
};

struct Ground {
  Drawing drawing;                      ///< what lies under the pieces
  std::vector<Shape> frame;             ///< what lies over them
  std::function<Point(Square)> centre;  ///< of a cell
  /// The path round some cells of a row, from this one on.
  std::function<std::string(Square, int cells)> outline;
};

/// The path round a square of a plain board.
std::string box(Square square, int inset = 0);
std::string segment(Point from, Point to);
std::string cross(Point centre, int arm);

/// Draws a board without its holes, walls and pieces. A graph may have at most `most_drawn_vertices`.
Ground ground_of(const Board& board);

/// The places of a small graph's vertices, which are `gap` apart or more unless it is crowded, and whose
/// least coordinates are 0.
std::vector<Point> lay_out(const Graph& graph, int gap);

}  // namespace truce::picture
