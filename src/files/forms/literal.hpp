// Parses values as programs write them: lists in any brackets, and calls.
#pragma once

#include <vector>

#include "files/forms/reading.hpp"

namespace truce::forms {

struct Literal {
  enum class Kind { atom, list, call };

  Kind kind = Kind::atom;
  std::string_view text;
  std::string_view name{};     ///< of a call, without what comes before its last dot
  std::string_view keyword{};  ///< its name, if it is a named argument or member
  /// A call's arguments. For a list, those of its items that are lists, calls or named members.
  std::vector<Literal> items{};
  /// A list's plain words and strings. A semicolon or a new line starts a new row.
  std::vector<Cells> rows{};
  bool has_semicolons = false;
};

/// Removes a value from the start of the text. Throws InputError if a bracket or a string does not close.
Literal take_literal(std::string_view& text, Reading& reading);

/// The length of the name, such as `np.array`, with which the text starts.
std::size_t name_length(std::string_view text);

}  // namespace truce::forms
