// Writes drawings as SVG. Each shape of piece is defined once, and reused wherever it stands.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "write/markup.hpp"
#include "write/picture/formats.hpp"
#include "write/picture/shapes.hpp"

namespace truce::picture {
namespace {

constexpr double pixels_per_unit = 0.48;
constexpr double widest_pixels = 1400;

std::string paint(std::optional<Color> color) {
  return color ? fmt::format("#{:06x}", *color) : "none";
}

// The baseline is set by hand, since not every program knows dominant-baseline.
std::string element(const Label& label) {
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>)", label.x,
                     label.y + label.size * 36 / 100, label.size, paint(label.color),
                     with_times_sign(escaped(Markup::html, label.text), "&#215;"));
}

std::string element(const Shape& shape) {
  const std::string stroke =
      shape.stroke ? fmt::format(R"( stroke="{}" stroke-width="{}")", paint(shape.stroke), shape.stroke_width)
                   : "";
  return fmt::format(R"(<path d="{}" fill="{}"{}/>)", shape.path, paint(shape.fill), stroke);
}

std::string element(const Figure& figure) {
  std::string piece = fmt::format(R"(<use href="#truce-{}" x="{}" y="{}" fill="{}"/>)", figure.glyph,
                                  figure.x, figure.y, paint(figure.fill));
  if (figure.badge == 0) return piece;
  const Label badge{{figure.badge}, figure.x + badge_centre, figure.y + badge_centre, badge_text_size};
  return piece + fmt::format(R"(<use href="#truce-badge" x="{}" y="{}"/>)", figure.x, figure.y) +
         element(badge);
}

std::string glyphs_in(std::span<const Drawing> drawings) {
  std::string used;
  for (const Drawing& drawing : drawings) {
    for (const auto& mark : drawing.marks) {
      const auto* figure = std::get_if<Figure>(&mark);
      if (figure != nullptr && used.find(figure->glyph) == std::string::npos) used += figure->glyph;
    }
  }
  return used;
}

}  // namespace

void write_svg_glyphs(std::ostream& out, std::string_view wanted) {
  const std::string outline =
      fmt::format(R"(stroke="{}" stroke-width="{}" stroke-linejoin="round")", paint(ink), outline_width);
  out << "<defs>";
  for (const char glyph : wanted) {
    out << fmt::format(R"(<g id="truce-{}" {}>)", glyph, outline);
    for (const std::string& path : outline_of(glyph)) out << fmt::format(R"(<path d="{}"/>)", path);
    out << "</g>";
  }
  out << fmt::format(
      R"(<circle id="truce-badge" cx="{0}" cy="{0}" r="{1}" fill="{2}" stroke="{3}" stroke-width="2"/></defs>)",
      badge_centre, badge_radius, paint(paper), paint(ink));
}

void write_svg(std::ostream& out, std::span<const Drawing> drawings, bool with_captions) {
  int width = square_units;
  int height = 0;
  std::size_t longest_caption = 0;
  for (const Drawing& drawing : drawings) {
    width = std::max(width, drawing.width);
    height = std::max(height, drawing.height);
    if (with_captions) longest_caption = std::max(longest_caption, drawing.caption.size());
  }
  const int caption_size = longest_caption == 0 ? 0 : std::max(38, width / 28);
  const int gap = drawings.size() > 1 ? width / 12 : 0;
  const int across =
      std::max(width, static_cast<int>(0.58 * caption_size * static_cast<double>(longest_caption))) + gap;
  const int down = height + 2 * caption_size + gap;
  const auto count = std::max<long>(1, std::ssize(drawings));
  const auto columns = std::clamp<long>(
      std::lround(std::ceil(std::sqrt(1.3 * static_cast<double>(count) * down / across))), 1, count);
  const long total_width = columns * across;
  const long total_height = std::max<long>(1, (count + columns - 1) / columns * down);
  const double scale = std::min(pixels_per_unit, widest_pixels / static_cast<double>(total_width));

  out << fmt::format(
             R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" width="{:.0f}" height="{:.0f}" role="img" )"
             R"(font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill-rule="evenodd">)",
             total_width, total_height, scale * static_cast<double>(total_width),
             scale * static_cast<double>(total_height))
      << "<title>" << escaped(Markup::html, drawings.empty() ? "no placement" : drawings[0].description)
      << "</title>\n";
  write_svg_glyphs(out, glyphs_in(drawings));
  if (with_captions) out << fmt::format(R"(<rect width="100%" height="100%" fill="{}"/>)", paint(paper));
  for (long i = 0; i < std::ssize(drawings); ++i) {
    const Drawing& drawing = drawings[i];
    out << fmt::format("\n<g transform=\"translate({} {})\">\n",
                       i % columns * across + (across - drawing.width) / 2 - drawing.left,
                       i / columns * down + gap / 2 + height - drawing.height - drawing.top);
    for (const auto& mark : drawing.marks)
      out << std::visit([](const auto& each) { return element(each); }, mark) << '\n';
    if (caption_size > 0) {
      out << element(Label{drawing.caption, drawing.left + drawing.width / 2,
                           drawing.top + drawing.height + caption_size * 3 / 4, caption_size});
    }
    out << "</g>";
  }
  out << "\n</svg>\n";
}

}  // namespace truce::picture
