// file    = [count] {[sizes] board} [end], with prose, rules and fences anywhere between
// count   = the number of boards
// sizes   = rows [columns [k]] | columns rows [k] | side k
// end     = a line of 0s, or of -1s

#include "read/forms/surroundings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "read/forms/words.hpp"
#include "read/squares.hpp"
#include "read/text.hpp"
#include "truce/error.hpp"

namespace truce::forms {
namespace {

constexpr std::string_view between_words = " \t,;&|\"";
constexpr std::size_t longest_prose = 1 << 14;

// Tells whether the line is a horizontal rule. Dashes alone could also be a row of free squares. They are
// surely a rule if they have joints such as `+` that the legend does not know, or if bars divide them into
// several cells and some dashes stand side by side.
std::optional<LineKind> kind_of_rule(std::string_view line, const Legend& legend) {
  if (!has_only(line, "+-=|:_ \t") || !has_any_of(line, "-=_")) return std::nullopt;
  for (const char joint : {'+', '=', ':'}) {
    if (line.find(joint) != std::string_view::npos)
      return legend.knows(joint) ? LineKind::dashes : LineKind::rule;
  }
  int cells = 0;
  for_each_word(trimmed(line), "|", [&](std::string_view) { ++cells; });
  const bool is_long = line.find("--") != std::string_view::npos || line.find("__") != std::string_view::npos;
  return cells > 1 && is_long ? LineKind::rule : LineKind::dashes;
}

// A word alone on its line is a title only if it ends in a colon, or has two different letters that are not
// usual on a board.
bool is_title_word(std::string_view word, const Legend& legend) {
  std::set<char32_t> strange;
  for (std::string_view rest = word; !rest.empty();) {
    const char32_t character = take_character(rest);
    if (is_letter(character) && !is_among(character, U"kqrbnpxoKQRBNPXO")) strange.insert(character);
  }
  return is_name(word, legend) && (strange.size() >= 2 || word.ends_with(':'));
}

bool is_prose(std::string_view line, const Legend& legend) {
  if (line.size() > longest_prose) return false;
  std::vector<std::string_view> words;
  for_each_word(line, between_words, [&](std::string_view word) { words.push_back(word); });
  std::size_t names = 0;
  std::size_t squares = 0;
  for (const std::string_view word : words) {
    const char32_t mark = mark_of(word);
    if (is_name(word, legend)) {
      ++names;
    } else if (Mark{mark}.is_bit() || is_run_of_marks(word, legend)) {
      squares += mark != 0 || number_of(word) ? 1 : count_characters(word);
    }
  }
  std::string_view start = trimmed(line);
  const bool assigns = has_any_of(line, "=") && !legend.knows('=') &&
                       (start.starts_with('%') || is_letter(take_character(start)));
  if ((assigns && squares <= 2) || lower_case(std::string(trimmed(line).substr(0, 4))) == "fen:") return true;
  if (words.size() == 1) return is_title_word(words[0], legend);
  const bool is_named_row =
      names == 1 && is_name(words[0], legend) && words.size() > 2 && squares + 1 >= words.size();
  return names > 0 && !is_named_row && (squares <= 2 || 2 * squares <= words.size());
}

// Whether the line is a named list of squares, such as `holes: a1, b2`.
bool lists_squares(std::string_view line) {
  const std::size_t start = line.find_first_of(":=") + 1;
  int squares = 0;
  int words = 0;
  for_each_word(line.substr(start), " \t,;[]\"'", [&](std::string_view word) {
    ++words;
    squares += word.size() <= 4 && read_square_name(word) ? 1 : 0;
  });
  return start > 0 && words > 0 && squares == words;
}

bool is_end_mark(std::string_view line) {
  const std::vector<int> numbers = numbers_of(line);
  return numbers[0] <= 0 && std::ranges::count(numbers, numbers[0]) == std::ssize(numbers);
}

}  // namespace

std::vector<int> numbers_of(std::string_view line) {
  if (line.size() > 100) return {};
  std::vector<int> numbers;
  bool is_all_numbers = true;
  for_each_word(lower_case(plain_text(line)), " \t,;x", [&](std::string_view word) {
    const std::optional<int> number = number_of(word);
    is_all_numbers = is_all_numbers && number;
    numbers.push_back(number.value_or(0));
  });
  const std::string_view inner = trimmed(line, " \t,;");
  const bool has_loose_x = inner.size() != trimmed(inner, "xX").size() ||
                           std::ranges::count_if(line, [](char c) { return c == 'x' || c == 'X'; }) > 1;
  return is_all_numbers && !has_loose_x && numbers.size() <= 3 ? numbers : std::vector<int>();
}

LineKind kind_of_line(std::string_view line, const Legend& legend) {
  const std::string_view text = trimmed(line);
  if (text.starts_with("```") || text.starts_with("sep=") || text.starts_with(">>>") ||
      (text.starts_with("~~~") && !legend.knows('~')))
    return LineKind::fence;
  if (has_only(line, " \t,;\"") && !legend.knows(',') && !legend.knows(';')) return LineKind::hollow;
  if (const std::optional<LineKind> rule = kind_of_rule(line, legend)) return *rule;
  if (!numbers_of(line).empty()) return LineKind::numbers;
  return is_prose(line, legend) ? LineKind::prose : LineKind::squares;
}

void Surroundings::add(std::string_view line, LineKind kind) {
  if (kind == LineKind::numbers) return numbers_.push_back({trimmed(line), grids_.size()});
  if (kind == LineKind::hollow && trimmed(line).empty()) return;
  if (const std::string_view text = trimmed(line);
      text.starts_with("Columns ") && text.find(" through ") < 20) {
    reading_.source.fail(text, "this matrix was printed a few columns at a time; save it whole, as CSV");
  }
  if (kind == LineKind::prose && lists_squares(line))
    reading_.source.fail(line,
                         "this line names squares, which are no part of a board's file; give them with "
                         "--holes, --walls or --fixed");
  reading_.set_aside(line, kind == LineKind::prose    ? "a title or note"
                           : kind == LineKind::fence  ? "markup"
                           : kind == LineKind::hollow ? "an empty margin"
                                                      : "a rule");
}

void Surroundings::require_lines(std::string_view text, const std::string& form) {
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text), " \t,;");
    if (line.empty()) continue;
    const LineKind kind = kind_of_line(line, reading_.legend);
    if (kind == LineKind::squares)
      reading_.source.fail(
          line, fmt::format("{} is neither part of {} nor a title; remove it", in_quotes(line), form));
    add(line, kind);
  }
}

void Surroundings::add(Grid grid) {
  reading_.require_small(grid.shape);
  grids_.push_back(std::move(grid));
}

Grids Surroundings::finish() {
  std::span<const Numbers> rest = numbers_;
  const auto take_before = [&](std::size_t board) {
    const auto count = static_cast<std::size_t>(
        std::ranges::find_if(rest, [&](const Numbers& line) { return line.boards_before > board; }) -
        rest.begin());
    return std::exchange(rest, rest.subspan(count)).first(count);
  };
  for (std::size_t board = 0; board < grids_.size(); ++board) {
    std::span<const Numbers> lines = take_before(board);
    const Dimensions shape = grids_[board].shape;
    if (board == 0 && !lines.empty() &&
        numbers_of(lines[0].line) == std::vector{static_cast<int>(grids_.size())} &&
        (std::ssize(grids_) != shape.rows ||
         (lines.size() > 1 && numbers_of(lines[1].line)[0] == shape.rows) ||
         (lines.size() > 1 && numbers_of(lines[1].line).size() > 1))) {
      reading_.set_aside(lines[0].line, "the number of boards");
      lines = lines.subspan(1);
    }
    if (!lines.empty()) check_sizes(lines, shape);
  }
  for (const Numbers& last : rest) {
    if (grids_.empty() || rest.size() > 1 || !is_end_mark(last.line)) {
      reading_.source.fail(last.line,
                           fmt::format("{} is neither a row of squares nor the size of a board below; a "
                                       "matrix has only 0 and 1, unless --legend names other marks",
                                       in_quotes(last.line)));
    }
    reading_.set_aside(last.line, "an end mark");
  }
  if (grids_.empty()) throw InputError(reading_.source.name() + " is empty: it has no rows of squares");
  return std::move(grids_);
}

void Surroundings::check_sizes(std::span<const Numbers> lines, Dimensions shape) {
  std::vector<int> numbers;
  for (const Numbers& line : lines) std::ranges::copy(numbers_of(line.line), std::back_inserter(numbers));
  const bool has_both = numbers.size() > 1 && (Dimensions{numbers[0], numbers[1]} == shape ||
                                               Dimensions{numbers[1], numbers[0]} == shape);
  const bool is_crossed = lower_case(plain_text(lines[0].line)).find('x') != std::string::npos;
  const bool has_one =
      numbers[0] == shape.rows && !is_crossed && (numbers.size() == 1 || shape.rows == shape.columns);
  const std::size_t sizes = has_both ? 2 : 1;
  if ((!has_both && !has_one) || numbers.size() > sizes + 1) {
    reading_.source.fail(lines[0].line,
                         fmt::format("{} is not the size of the {} rows and {} columns below, nor a "
                                     "row of squares; correct or remove it",
                                     in_quotes(lines[0].line), shape.rows, shape.columns));
  }
  for (const Numbers& line : lines) reading_.set_aside(line.line, "a size");
  if (numbers.size() > sizes)
    reading_.say("the number after the size is not used; -k sets the number of pieces");
}

}  // namespace truce::forms
