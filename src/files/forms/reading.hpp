// The state of reading one board file, and the function for each stage. table.hpp describes the stages.
#pragma once

#include <optional>

#include "files/legend.hpp"

namespace truce::forms {

/// What the question says about its file.
struct Expected {
  const Legend& legend;
  std::optional<Dimensions> shape{};
  bool has_form = false;  ///< whether `--form` chose the grammar
  std::optional<int> origin{};
  bool wraps = false;
};

struct Reading {
  const Source& source;
  const Expected& expected;
  const Legend& legend = expected.legend;
  Account account{};  ///< of what holds however the file is read
  std::size_t cells = 0;

  /// Counts cells as they are met, and throws InputError once the file has too many, over all its boards.
  void count_cells(std::size_t more);
  /// Throws InputError unless a board of this shape is within the limit.
  void require_small(Dimensions shape) const;
  /// Throws InputError about code that would change a matrix.
  [[noreturn]] void refuse_code(std::string_view code) const;
};

/// A grammar gives nothing if the file is not in its form, and throws InputError if it is but has a fault.
using Grammar = Divisions(Reading&);

Grammar read_market;
Grammar read_latex;
Grammar read_fen;
Grammar read_squares;
Grammar read_permutations;
Grammar read_coordinates;
Grammar read_lists;
Grammar read_drawn;

/// The first trim is the whole table.
std::vector<Trim> trims_of(const Table& table, const Reading& reading);

/// Throws InputError unless the trim is a rectangle of cells that the legend gives a meaning.
DrawnBoard board_of(const Table& table, const Trim& trim, const Reading& reading, Account& account);

/// The boards of the file, or an InputError if no way of reading survives, or several that differ. What was
/// assumed is added to the reading's account.
std::vector<DrawnBoard> choose_boards(const Divisions& divisions, Reading& reading);

/// What the reading skipped and assumed, as sentences for the user.
std::vector<std::string> notes_of(const Reading& reading);

/// Whether the text is FEN for a board of two rows or more.
bool is_fen(std::string_view text);

}  // namespace truce::forms
