// One attempt at reading a file.
//
// A grammar is a function that reads one form of board, such as FEN or a drawing. It never guesses. Where the
// text could be taken in two ways it raises a doubt, which is a question that the `Reading` answers with yes
// or no. The file is then read again with the other answer. If both attempts succeed and their boards differ,
// the file is refused.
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

/// The questions that a file's text can leave open. A rule is a horizontal line between or round the rows.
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

  /// Answers a doubt on which either answer is credible, so that both will be tried.
  bool supposes(Doubt doubt) { return answer({doubt, 0}, false); }
  /// Like the above, but each board of the file gets its own answer. With `--shape`, one answer serves them
  /// all.
  bool supposes(Doubt doubt, std::string_view board) {
    return answer({doubt, expected.shape ? 0 : source.offset_of(board)}, false);
  }
  /// Answers a doubt on which yes is unlikely. It is accepted only if the file cannot otherwise be read with
  /// the `--shape` that the user gave.
  bool is_told(Doubt doubt) { return answer({doubt, 0}, true); }

  /// Whether this attempt answers yes to the doubt, without raising it. This is for code that needs the
  /// answer before it is known whether the doubt arises.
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
  /// Records a sentence that tells the user of a convention that was applied.
  void say(const std::string& sentence);
  [[nodiscard]] std::vector<std::string> notes() const;

  /// Counts cells as they are met, and throws InputError once the file has too many, over all its boards.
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
