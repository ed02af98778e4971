// The first step in reading a board: from text to rows of words, whatever separates them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace truce {

/// Where something stands in a file, from 1.
struct Place {
  int line = 0;
  int column = 0;
};

struct Word {
  std::u32string text;  ///< without look-alikes or quotes; empty for a cell with nothing in it
  Place place;
};

struct TextRow {
  enum class Style { spaced, separated, boxed };

  std::vector<Word> words;
  Style style = Style::spaced;
  int line = 0;
  bool framed = false;       ///< it has a bar at either side
  bool after_blank = false;  ///< a blank line comes before it
};

/// The lines of a text, the rows of a LaTeX matrix, or the inner lists of a nested list. Blank lines and the
/// rules of frames and tables are left out. The text is UTF-8 with line feeds.
std::vector<TextRow> rows_of(std::string_view text, const std::string& name);

/// Throws InputError about a place in a file.
[[noreturn]] void fail_at(const std::string& name, Place place, const std::string& cause);

}  // namespace truce
