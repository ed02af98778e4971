// A picture as a list of marks, which each format then writes in its own way. A square is 100 units wide, and
// y grows downwards.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace truce::picture {

using Color = std::uint32_t;  ///< 0xRRGGBB

constexpr int square_units = 100;
constexpr Color ink = 0x222222;
constexpr Color paper = 0xffffff;

/// A path in SVG's notation, with only the commands M, L, C and Z, each followed by a space. It is filled by
/// the even-odd rule.
struct Shape {
  std::string path;
  std::optional<Color> fill;
  std::optional<Color> stroke{};
  int stroke_width = 0;
};

/// A piece in the square whose top left corner is at (x, y).
struct Figure {
  char glyph;
  int x;
  int y;
  Color fill;
  char badge = 0;  ///< the letter of its army, if it needs one
};

/// Centred on (x, y).
struct Label {
  std::string text;
  int x;
  int y;
  int size;
  Color color = ink;
};

struct Drawing {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  std::string description{};  ///< for those who cannot see it
  std::string caption{};
  std::vector<std::variant<Shape, Figure, Label>> marks{};
};

}  // namespace truce::picture
