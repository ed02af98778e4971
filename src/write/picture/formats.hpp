// Writes drawings as SVG and as TikZ.
#pragma once

#include <ostream>
#include <span>

#include "write/picture/drawing.hpp"

namespace truce::picture {

/// One `svg` element, with the drawings in rows. A page that sets the captions itself leaves them out.
void write_svg(std::ostream& out, std::span<const Drawing> drawings, bool with_captions);

/// The `defs` element for these glyphs, each with the id `truce-` and its letter.
void write_svg_glyphs(std::ostream& out, std::string_view wanted);

/// A centred `tikzpicture` for each drawing. A square is this many millimetres wide, or fewer if the drawing
/// would be wider than `widest`.
void write_tikz(std::ostream& out, std::span<const Drawing> drawings, double widest, double square);

}  // namespace truce::picture
