// One attempt at reading a file.
//
// A grammar never guesses. Where its text could be taken in two ways it asks the reading, and the file is
// read again with the other answer. If both attempts succeed and their boards differ, the file is refused.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "read/forms/grid.hpp"
#include "read/forms/source.hpp"
#include "read/legend.hpp"

namespace truce::forms {

/// The forms that `--form` names.
enum class Form { drawing, list, latex, fen, squares, coordinates, permutation };

/// What the question says about its file.
struct Expected {
  const Legend& legend;
  std::optional<Dimensions> shape{};
  std::optional<Form> form{};
  std::optional<int> origin{};
  bool wraps = false;
};

/// Each is something that may be so of a file.
enum class Doubt {
  dashes_are_rules,
  rules_divide_boards,
  gaps_are_within_a_board,
  blank_margins_are_outside,
  first_line_is_a_size,
  words_are_a_title,
  header_is_empty,
  columns_are_labelled,
  rows_are_labelled,
  spaces_mean_nothing,
  squares_are_spaced,
};

class Reading {
 public:
  /// A doubt, and the offset of the board that it is about; 0 if it is about the whole file.
  using Matter = std::pair<Doubt, std::uint32_t>;
  using Answers = std::map<Matter, bool>;

  /// Doubts that are not among the answers are answered with no.
  Reading(const Source& from, const Expected& as, Answers answers)
      : source(from), expected(as), legend(as.legend), answers_(std::move(answers)) {}

  const Source& source;
  const Expected& expected;
  const Legend& legend;

  /// For a doubt on which either answer is credible.
  bool supposes(Doubt doubt) { return answer({doubt, 0}, false); }
  /// The same for one board of the file. A `--shape` speaks for all of them.
  bool supposes(Doubt doubt, std::string_view board) {
    return answer({doubt, expected.shape ? 0 : source.offset_of(board)}, false);
  }
  /// For one that is taken to be so only if the user's `--shape` needs it.
  bool is_told(Doubt doubt) { return answer({doubt, 0}, true); }

  /// Whether this reading is one that answers yes, for a doubt that can only be raised later on.
  [[nodiscard]] bool has_supposed(Doubt doubt) const {
    return answers_.contains({doubt, 0}) && answers_.at({doubt, 0});
  }

  struct Raised {
    Matter matter;
    bool needs_telling;
  };
  /// The doubts that came up and had no answer, in order.
  [[nodiscard]] const std::vector<Raised>& raised() const { return raised_; }

  /// Records that this text is no part of a board. `what` is a noun, such as "a title".
  void set_aside(std::string_view text, const std::string& what);
  /// Records a convention that was applied.
  void say(const std::string& sentence);
  [[nodiscard]] std::vector<std::string> notes() const;

  /// Counts cells as they are met, and throws InputError once they are more than any boards may have.
  void count_cells(std::size_t cells);
  /// Throws InputError unless a board of this shape is within the limit.
  void require_small(Dimensions shape) const;

 private:
  struct Aside {
    std::string what;
    std::string_view first;
    std::size_t times = 0;
  };

  bool answer(Matter matter, bool needs_telling);
  [[noreturn]] void fail_as_too_large() const;

  Answers answers_;
  std::vector<Raised> raised_;
  std::vector<Aside> asides_;
  std::vector<std::string> said_;
  std::size_t cells_ = 0;
};

/// A grammar gives nothing if the file is not in its form, and throws InputError if it is but has a fault.
using Grammar = std::optional<Grids>(Reading&);

Grammar read_fen;
Grammar read_latex;
Grammar read_lists;
Grammar read_squares;
Grammar read_coordinates;
Grammar read_permutations;
Grammar read_drawn;

/// Whether the text is FEN for a board of two rows or more.
bool is_fen(std::string_view text);

}  // namespace truce::forms
