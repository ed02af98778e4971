// Typesets plain-text sentences and equations in LaTeX, HTML or Markdown, setting formulas as mathematics.
#pragma once

#include <string>
#include <vector>

#include "write/writers.hpp"

namespace truce {

/// In LaTeX, a longer word or number may be broken across lines.
constexpr std::size_t longest_unbroken_word = 45;

/// Whatever is not mathematics is escaped. A word of underscores is a blank to fill in.
std::string typeset(Markup markup, const std::string& text);

/// The same in LaTeX, as lines of about `width` digits or fewer.
std::vector<std::string> latex_lines(const std::string& text, std::size_t width);

/// An equation on lines of its own, in HTML, LaTeX or Markdown.
std::string displayed(Markup markup, const Derivation::Equation& equation);

}  // namespace truce
