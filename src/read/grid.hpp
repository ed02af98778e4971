// The second step in reading a board: from rows of words to a rectangle of marks, without titles or labels.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "read/rows.hpp"

namespace truce {

struct Mark {
  char32_t code = 0;
  Place place;
};

/// Rows of equal length, at least one.
using Grid = std::vector<std::vector<Mark>>;

/// `is_mark` tells which letters can stand for a square, and so are not the words of a title.
/// Throws InputError, naming the place and the remedy, rather than guess.
Grid read_grid(std::string_view text, const std::string& name, const std::function<bool(char32_t)>& is_mark);

/// The same from the first field of FEN, of any width. Empty squares are '.' and walls '#'.
Grid read_fen(std::string_view text);

/// Whether a file holds FEN and not a drawing.
bool is_fen(std::string_view text);

}  // namespace truce
