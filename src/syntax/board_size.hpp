// Parses boards that are given by a size, such as 4x9, or by a shape and a size, such as triangle:n.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/expression.hpp"
#include "model/board.hpp"

namespace truce {

struct BoardSize {
  Expression rows;
  Expression columns;
};

/// Throws InputError unless the text is a size such as `8`, `4x9` or `2nx2n`. `what` names it in messages.
BoardSize read_size(std::string_view text, const std::string& what = "board");

/// Whether the text starts with `fen:`.
bool starts_as_fen(std::string_view board);

struct NamedBoard {
  std::string shape;                     ///< empty for a box that is given by its sides
  std::vector<Expression> sides;         ///< two for a rhombus, and otherwise as they were written
  std::optional<Expression> dimensions;  ///< for a cube, which has one side

  /// The names in each geometry's `shapes`, plus rhombus and cube, which take more than one number.
  static std::vector<std::string_view> names();
  /// Whether the text starts with the name of a shape, or is three sides or more.
  static bool is_named_by(std::string_view text);
  /// The text must satisfy `is_named_by`. Throws InputError if the rest of it is wrong.
  explicit NamedBoard(std::string_view text);

  /// Throws InputError if it has too many cells.
  [[nodiscard]] Board at(const Variables& variables) const;
};

}  // namespace truce
