// The data that the stages of reading a board file pass to one another. No stage calls an earlier one.
//
// split    A grammar turns the text into tables of cells, in every way that the text allows.
// margins  Each table gets its trims: the ways to leave out labels and titles.
// cells    Each trim becomes a board of marks, weights or regions, or is rejected.
// choose   The file is accepted only if exactly one board survives.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "files/forms/source.hpp"

namespace truce::forms {

/// A stretch of the source between separators.
struct Cell {
  static constexpr char32_t blank = ' ';
  // Forms that have no character for a square, such as a list of coordinates, use these marks. They are past
  // the end of Unicode, so no legend can redefine them.
  static constexpr char32_t free = 0x110000;
  static constexpr char32_t hole = free + 1;
  static constexpr char32_t piece = free + 2;

  char32_t mark = 0;  ///< the one character that it amounts to, or 0
  std::uint32_t offset = 0;
  std::uint32_t size = 0;

  [[nodiscard]] bool is_bit() const { return mark == '0' || mark == '1'; }
  [[nodiscard]] bool is_blank() const { return mark == blank; }
  [[nodiscard]] std::string_view text(const Source& source) const {
    return source.text().substr(offset, size);
  }
};

using Cells = std::vector<Cell>;
using Row = std::span<const Cell>;

struct Dimensions {
  long rows = 0;
  long columns = 0;
  bool operator==(const Dimensions&) const = default;
};

/// An assumption that makes one way of reading more or less credible. choose.cpp gives each a weight.
enum class Premise {
  labels_by_layout,
  gap_within_board,
  blank_margin,
  wide_title,
  few_labels,
  keys_are_squares,
  totals_are_squares,
  wide_gap,
  uneven_indent,
  one_line_of_regions,
};

/// What one way of reading leaves out and assumes.
struct Account {
  struct Aside {
    std::string_view text;
    const char* what;  ///< a noun, such as "a title"
  };
  struct Ground {
    Premise premise;
    std::uint32_t offset;
  };
  std::vector<Aside> asides{};
  std::vector<Ground> assumptions{};
  std::vector<std::string> sentences{};  ///< about the conventions that it applies

  void set_aside(std::string_view text, const char* what) { asides.push_back({text, what}); }
  void assume(Premise premise, std::uint32_t offset) { assumptions.push_back({premise, offset}); }
  void say(const std::string& sentence);
  void add(const Account& more);
};

/// How a form itself says that its letters are to be read.
enum class Letters {
  unknown,
  chess,  ///< KQRBNP, and Black's in lower case
  named,  ///< the same, and they are those pieces even if the question names another
  fairy,  ///< also those that truce writes for other pieces
};

struct Table {
  std::vector<Cells> rows;
  std::string_view text;  ///< a part of the source that holds this board and no other
  Letters letters = Letters::unknown;
  bool may_have_labels = false;
  bool is_spaced = false;        ///< only spaces separate its cells, so they must line up
  bool has_header = false;       ///< a horizontal line follows its first row
  bool has_side_labels = false;  ///< its first column stands outside a frame
  std::optional<int> stars{};    ///< of a Star Battle
  Account account{};
};

using Tables = std::vector<Table>;

/// One way to divide a file into boards.
struct Division {
  struct Place {
    Tables alternatives;                  ///< the ways to split this one board into cells
    std::vector<std::string_view> sizes;  ///< the lines of numbers above it
  };
  std::vector<Place> places{};
  std::vector<std::string_view> last_numbers{};
  Account account{};
};

using Divisions = std::vector<Division>;

/// A table without some of its margins.
struct Trim {
  std::vector<Row> rows;
  Cells labels{};  ///< of the columns
  Account account{};
};

/// A cell for each square, row by row.
struct Grid {
  Dimensions shape;
  Cells cells;
  Letters letters;
};

}  // namespace truce::forms
