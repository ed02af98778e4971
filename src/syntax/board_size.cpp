#include "syntax/board_size.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/ticks.hpp"
#include "syntax/range.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"
#include "truce/question.hpp"

namespace truce {
namespace {

using AnyShape = NamedShape<Geometry>;

template <class... Kinds>
std::vector<AnyShape> shapes_of(const std::variant<Kinds...>&) {
  std::vector<AnyShape> all;
  const auto add = [&](const auto& shapes) {
    for (const auto& [name, geometry, side, has] : shapes) all.push_back({name, geometry, side, has});
  };
  (add(Kinds::shapes()), ...);
  return all;
}

const std::vector<AnyShape>& cut_shapes() {
  static const std::vector<AnyShape> all = shapes_of(Geometry());
  return all;
}

// The name of the shape that starts the text, before a colon; or nothing.
std::string shape_starting(std::string_view text) {
  const std::vector<std::string> parts = split(lower_case(plain_text(text)), ":");
  return parts.size() > 1 && std::ranges::count(NamedBoard::names(), parts[0]) > 0 ? parts[0] : "";
}

void require_few_squares(const Integer& squares) {
  if (squares > Board::most_squares)
    throw InputError(fmt::format(
        "a board of this shape has a limit of {} squares, with those around it that make up a rectangle",
        Board::most_squares));
}

Board cut_from_square(const AnyShape& shape, long n) {
  const long side = std::max(0L, shape.side(n));
  Board board{.rows = side, .columns = side, .geometry = shape.geometry};
  require_few_squares(board.area());
  for (int square = 0; square < board.size(); ++square, tick(8)) {
    const Coordinates place = board.coordinates(board.square(square));
    if (!shape.has(n, place[0], place[1])) board.set(square, Terrain::outside);
  }
  return board;
}

// With fewer than three sides it is a rectangle, on which the pieces move alike.
Board box_of(std::vector<long> sides) {
  if (sides.size() < 3) return {sides.size() == 2 ? sides[0] : 1, sides.empty() ? 1 : sides.back()};
  Integer rows = 1;
  for (std::size_t axis = 0; axis + 1 < sides.size(); ++axis) rows *= sides[axis];
  require_few_squares(std::max<Integer>(rows, 1) * std::max(1L, sides.back()));
  return {.rows = rows.get_si(), .columns = sides.back(), .geometry = Box(sides)};
}

std::vector<Expression> read_sides(std::string_view text, const std::string& what) {
  const std::string size = lower_case(plain_text(text));
  const std::string place = what + " " + in_quotes(text) + ", side";
  std::vector<Expression> sides;
  for (std::size_t start = 0, cross = 0; cross != std::string::npos; start = cross + 1) {
    cross = size.find('x', start);
    while (cross != std::string::npos && cross >= 2 && size.compare(cross - 2, 3, "max") == 0)
      cross = size.find('x', cross + 1);
    sides.emplace_back(size.substr(start, cross - start), place);
  }
  return sides;
}

}  // namespace

bool starts_as_fen(std::string_view board) {
  return lower_case(plain_text(board.substr(0, 8))).starts_with("fen:");
}

BoardSize read_size(std::string_view text, const std::string& what) {
  const std::vector<Expression> sides = read_sides(text, what);
  if (sides.size() > 2)
    throw InputError(fmt::format("{} {}: write rows and columns, as in 4x9", what, in_quotes(text)));
  return {sides.front(), sides.back()};
}

bool board_names_a_file(std::string_view board) {
  try {
    if (!starts_as_fen(board) && !NamedBoard::is_named_by(board)) read_size(board);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

std::vector<std::string_view> NamedBoard::names() {
  std::vector<std::string_view> all;
  for (const AnyShape& each : cut_shapes()) all.push_back(each.name);
  all.insert(all.end(), {"rhombus", "cube"});
  return all;
}

bool NamedBoard::is_named_by(std::string_view text) try {
  return !shape_starting(text).empty() || read_sides(text, "board").size() > 2;
} catch (const InputError&) {
  return false;
}

NamedBoard::NamedBoard(std::string_view text) : shape(shape_starting(text)) {
  const std::vector<std::string> parts = split(plain_text(text), ":");
  sides = read_sides(parts[std::min<std::size_t>(1, parts.size() - 1)], "board");
  if (sides.size() > Box::most_dimensions)
    throw InputError(fmt::format("a box has a limit of {} dimensions", Box::most_dimensions));
  if (parts.size() == 1) return;
  if (shape == "rhombus" && sides.size() == 1) sides.push_back(Expression(sides[0]));
  if (parts.size() != (shape == "cube" ? 3 : 2) || sides.size() != (shape == "rhombus" ? 2 : 1))
    throw InputError(fmt::format("board {}: write {}", in_quotes(text),
                                 shape == "cube"      ? "cube:SIDE:DIMENSIONS, as in cube:4:3"
                                 : shape == "rhombus" ? "rhombus:5 or rhombus:4x9"
                                                      : fmt::format("one size, as in {}:5", shape)));
  if (shape == "cube") dimensions.emplace(lower_case(parts[2]), "the dimensions of a cube");
}

Board NamedBoard::at(const Variables& variables) const {
  std::vector<long> lengths;
  for (const Expression& side : sides) lengths.push_back(side.value_in(variables, 0, longest_side));
  const long n = lengths[0];
  if (const auto cut = std::ranges::find(cut_shapes(), shape, &AnyShape::name); cut != cut_shapes().end())
    return cut_from_square(*cut, n);
  if (shape == "rhombus") {
    require_few_squares(Integer(std::max(1L, n)) * std::max(1L, lengths[1]));
    return {.rows = n, .columns = lengths[1], .geometry = HexBoard{HexBoard::Shape::rhombus}};
  }
  if (dimensions) lengths.assign(dimensions->value_in(variables, 0, Box::most_dimensions), n);
  return box_of(std::move(lengths));
}

}  // namespace truce
