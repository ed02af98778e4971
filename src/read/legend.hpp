// What each mark of a drawn board means.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/board.hpp"
#include "read/board.hpp"
#include "read/grid.hpp"

namespace truce {

class Legend {
 public:
  struct Meaning {
    Cell cell = Cell::free;
    std::optional<Piece> piece{};
    int army = 0;
  };

  /// `text` is the value of `--legend`, which overrides the usual marks. `piece` is the question's, if any.
  Legend(const std::string& text, const std::optional<Piece>& piece, Letters letters);

  /// Adds the marks that depend on the whole grid: 0 and 1 in a matrix, and Black's pieces where a position
  /// is expected.
  void adapt_to(const Grid& grid, bool has_black);

  [[nodiscard]] bool knows(char32_t mark) const { return meanings_.contains(mark); }
  /// Throws InputError for an unknown mark. `name` is that of the file.
  [[nodiscard]] const Meaning& of(const Mark& mark, const std::string& name) const;

 private:
  Letters letters_;
  std::map<char32_t, Meaning> meanings_;
};

}  // namespace truce
