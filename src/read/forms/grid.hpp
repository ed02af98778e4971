// Every form of a board is read into a grid: a rectangle of marks, each the character that stands for one
// square. The legend (read/legend.hpp) then says what each mark means.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace truce::forms {

struct Mark {
  static constexpr char32_t blank = ' ';
  // Forms that have no character for a square, such as a list of coordinates, use these codes. They are past
  // the end of Unicode, so no legend can redefine them.
  static constexpr char32_t free = 0x110000;
  static constexpr char32_t hole = free + 1;
  static constexpr char32_t piece = free + 2;

  char32_t code = 0;
  std::uint32_t offset = 0;  ///< in the source

  [[nodiscard]] bool is_bit() const { return code == '0' || code == '1'; }
};

struct Dimensions {
  long rows = 0;
  long columns = 0;
  bool operator==(const Dimensions&) const = default;
};

struct Grid {
  /// How the form itself says that its letters are to be read.
  enum class Letters {
    unknown,
    chess,  ///< KQRBNP, and Black's in lower case
    named,  ///< the same, and they are those pieces even if the question names another
    fairy,  ///< also those that truce writes for other pieces
  };

  Dimensions shape;
  std::vector<Mark> marks;  ///< row by row
  std::string_view text;    ///< a part of the source that holds this board and no other
  Letters letters = Letters::unknown;
};

using Grids = std::vector<Grid>;

}  // namespace truce::forms
