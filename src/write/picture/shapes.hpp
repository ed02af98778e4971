// The pieces' outlines, the colours of the armies, and a few plain paths.
#pragma once

#include <string_view>

#include "write/picture/drawing.hpp"

namespace truce::picture {

/// The six chess pieces, and a star for any fairy piece.
constexpr std::string_view glyphs = "KQRBNPY";

/// The glyph for a piece's letter.
char glyph_of(char letter);

/// The glyph's parts from back to front, in a square at the origin. Each is outlined, and is filled with the
/// piece's colour.
std::vector<std::string> outline_of(char glyph);

constexpr int outline_width = 3;
constexpr int badge_centre = 79;
constexpr int badge_radius = 18;
constexpr int badge_text_size = 27;

/// The first eight are Okabe and Ito's palette for colour-blind readers, with white in place of black.
Color army_color(std::size_t army);

/// `share` of the way from one colour to the other.
Color blend(Color from, Color to, double share);

std::string rectangle(int x, int y, int width, int height);
std::string circle(double x, double y, double radius);
std::string arrow(double from_x, double from_y, double to_x, double to_y);

}  // namespace truce::picture
