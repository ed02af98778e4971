// Writes drawings as TikZ. TeX's dimensions end at 16383 points, so coordinates are measured in squares.
// TeX's memory is small too, so each kind of piece is drawn once, in a saved box.
#include <fmt/format.h>

#include <map>
#include <sstream>

#include "write/markup.hpp"
#include "write/picture/formats.hpp"
#include "write/picture/shapes.hpp"
#include "write/prose.hpp"

namespace truce::picture {
namespace {

std::string tikz_color(Color color) {
  return fmt::format("{{rgb,255:red,{};green,{};blue,{}}}", color >> 16, color >> 8 & 255, color & 255);
}

std::string tikz_point(double x, double y) {
  return fmt::format("({:g},{:g})", x / square_units, y / square_units);
}

std::string tikz_path(const std::string& path) {
  std::istringstream in(path);
  const auto point = [&] {
    double x = 0;
    double y = 0;
    in >> x >> y;
    return tikz_point(x, y);
  };
  std::string text;
  for (char command = 0; in >> command;) {
    if (command == 'C') {
      for (const char* joint : {" .. controls ", " and ", " .. "}) text += joint + point();
    } else {
      text += command == 'Z' ? " -- cycle" : (command == 'M' ? "\n  " : " -- ") + point();
    }
  }
  return text;
}

class Picture {
 public:
  Picture(std::ostream& out, double millimetres_per_unit) : out_(out), scale_(millimetres_per_unit) {}

  void write(const Drawing& drawing) {
    for (const auto& mark : drawing.marks) {
      if (const auto* figure = std::get_if<Figure>(&mark)) define(*figure);
    }
    out_ << "\\begin{tikzpicture}" << options() << '\n';
    for (const auto& mark : drawing.marks) std::visit([this](const auto& each) { this->write(each); }, mark);
    if (!drawing.caption.empty()) {
      out_ << fmt::format(
          "\\node[below, inner xsep=0, align=flush center, text width={:.1f}mm, font=\\footnotesize] at "
          "(current bounding box.south) {{{}}};\n",
          std::max(narrowest_caption, scale_ * drawing.width), typeset(Markup::latex, drawing.caption));
    }
    out_ << "\\end{tikzpicture}";
  }

 private:
  static constexpr double narrowest_caption = 27;  // millimetres
  using Kind = std::tuple<char, Color, char>;

  [[nodiscard]] std::string options() const {
    return fmt::format("[x={0:.4f}mm, y=-{0:.4f}mm, even odd rule, line join=round]", scale_ * square_units);
  }

  void define(const Figure& figure) {
    const auto [box, is_new] = boxes_.try_emplace({figure.glyph, figure.fill, figure.badge}, boxes_.size());
    if (!is_new) return;
    out_ << fmt::format("\\truceFigure{{{}}}{{\\tikz{}{{\\useasboundingbox (0,0) rectangle (1,1);\n",
                        box->second, options());
    for (const std::string& path : outline_of(figure.glyph))
      write(Shape{path, figure.fill, ink, outline_width});
    if (figure.badge != 0) {
      write(Shape{circle(badge_centre, badge_centre, badge_radius), paper, ink, 2});
      write(Label{{figure.badge}, badge_centre, badge_centre, badge_text_size});
    }
    out_ << "}}%\n";
  }

  void write(const Figure& figure) {
    out_ << fmt::format("\\node[inner sep=0] at {} {{\\truceUse{{{}}}}};\n",
                        tikz_point(figure.x + square_units / 2.0, figure.y + square_units / 2.0),
                        boxes_.at({figure.glyph, figure.fill, figure.badge}));
  }

  void write(const Shape& shape) {
    out_ << "\\path[" << (shape.fill ? "fill=" + tikz_color(*shape.fill) + ", " : "");
    if (shape.stroke)
      out_ << fmt::format("draw={}, line width={:.4f}mm", tikz_color(*shape.stroke),
                          scale_ * shape.stroke_width);
    out_ << ']' << tikz_path(shape.path) << ";\n";
  }

  void write(const Label& label) {
    constexpr double millimetres_per_em = 3.515;  // of a 10-point font
    out_ << fmt::format(
        "\\node[inner sep=0, anchor=base, font=\\sffamily, scale={:.4f}, text={}] at {} {{{}}};\n",
        scale_ * label.size / millimetres_per_em, tikz_color(label.color),
        tikz_point(label.x, label.y + 0.34 * label.size), escaped(Markup::latex, label.text));
  }

  std::ostream& out_;
  double scale_;
  std::map<Kind, std::size_t> boxes_;
};

}  // namespace

void write_tikz(std::ostream& out, std::span<const Drawing> drawings, double widest, double square) {
  out << R"(\providecommand\truceFigure[2]{%
  \ifcsname truce#1\endcsname\else\expandafter\newsavebox\csname truce#1\endcsname\fi
  \expandafter\sbox\csname truce#1\endcsname{#2}}%
\providecommand\truceUse[1]{\expandafter\usebox\csname truce#1\endcsname}%
\begin{center}\lineskip=4mm
)";
  for (std::size_t i = 0; i < drawings.size(); ++i) {
    Picture(out, std::min(square / square_units, widest / std::max(drawings[i].width, drawings[i].height)))
        .write(drawings[i]);
    out << (i % 12 == 11 ? "\n\n" : "\\hspace{2mm}\n");  // a paragraph is held in memory until it ends
  }
  out << (drawings.empty() ? "No placement.\n" : "") << "\\end{center}\n";
}

}  // namespace truce::picture
