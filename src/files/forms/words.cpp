#include "files/forms/words.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>

#include "base/ticks.hpp"
#include "model/board.hpp"
#include "syntax/text.hpp"

namespace truce::forms {
namespace {

// bit = ("0" | "1") [("." | ",") {"0"}] ["e" ["+" | "-"] "0" {"0"}] ["f" | "L"]
bool is_bit(std::string_view word) {
  if (word[0] != '0' && word[0] != '1') return false;
  if (word.ends_with('f') || word.ends_with('L')) word.remove_suffix(1);
  const std::size_t e = std::min(word.find_first_of("eE"), word.size());
  const std::string_view decimals = word.substr(1, e - 1);
  const std::string_view exponent = word.substr(e);
  return (decimals.empty() ||
          (has_any_of(decimals.substr(0, 1), ".,") && has_only(decimals.substr(1), "0"))) &&
         (exponent.empty() || (exponent.ends_with('0') && has_only(exponent.substr(1), "+-0")));
}

}  // namespace

std::string_view unquoted(std::string_view word) {
  word = trimmed(word);
  const bool is_quoted =
      word.size() >= 2 && word.front() == word.back() && has_any_of(word.substr(0, 1), "\"'`");
  return is_quoted ? word.substr(1, word.size() - 2) : word;
}

char32_t mark_of(std::string_view word) {
  if (word.size() == 1 && word[0] > ' ') return word[0];
  word = unquoted(word);
  if (word.empty()) return Cell::blank;
  std::string_view rest = word;
  const char32_t first = take_character(rest);
  if (rest.empty() || is_bit(word)) return first;
  const std::string lower = word.size() <= 5 ? lower_case(std::string(word)) : "";
  return lower == "true" ? '1' : lower == "false" ? '0' : 0;
}

Cell cell_of(std::string_view word, const Source& source) {
  return {mark_of(word), source.offset_of(word), static_cast<std::uint32_t>(word.size())};
}

std::optional<int> number_of(std::string_view word) {
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.size() > 7 || !has_only(digits, decimal_digits) ||
      (digits.size() > 1 && digits[0] == '0'))
    return std::nullopt;
  int number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

bool is_letter(char32_t character) {
  return character == not_a_character || u_isalpha(static_cast<UChar32>(character)) != 0;
}

bool is_run_of_marks(std::string_view word, const Legend& legend) {
  if (legend.has_regions()) return true;
  if (legend.has_weights())
    return (has_only(word, "0123456789+-.eEL") && has_any_of(word, decimal_digits)) ||
           is_among(mark_of(word), U"01*#");
  for (; !word.empty(); tick()) {
    const char32_t character = take_character(word);
    if (!legend.knows(character) && character != '0' && character != '1') return false;
  }
  return true;
}

// When letters name armies, the legend knows them all, so a small letter is taken as the sign of a name.
bool is_name(std::string_view word, const Legend& legend) {
  if (mark_of(word) != 0 || (legend.has_weights() && is_run_of_marks(unquoted(word), legend))) return false;
  const auto are_small = [](char a, char b) { return a >= 'a' && a <= 'z' && b >= 'a' && b <= 'z'; };
  if (legend.has_regions())
    return word.size() > 2 && std::ranges::adjacent_find(word, are_small) != word.end();
  int characters = 0;
  int drawn = 0;
  bool has_strange_letter = false;
  for (word = unquoted(word); !word.empty(); ++characters, tick()) {
    const char32_t character = take_character(word);
    const bool is_small = character >= 'a' && character <= 'z';
    has_strange_letter |=
        is_letter(character) && (!legend.knows(character) || (legend.names_armies() && is_small));
    drawn += is_among(character, U".*#") ? 1 : 0;
  }
  return has_strange_letter && 3 * drawn < characters;
}

bool shows_free_squares(std::string_view text, const Legend& legend) {
  if (legend.has_values()) return true;
  for (; !text.empty(); tick()) {
    const char32_t character = take_character(text);
    if (character == '0' || (character != Cell::blank && legend.is_free(character))) return true;
  }
  return false;
}

bool names_keys(std::string_view heading) {
  constexpr std::string_view usual[] = {"id",  "idx", "index",  "key", "no",
                                        "no.", "nr",  "number", "row", "unnamed: 0"};
  const std::string lower = lower_case(std::string(heading));
  return std::ranges::count(usual, lower) > 0 || lower.ends_with("_id") || lower.ends_with(" id");
}

bool names_totals(std::string_view label) {
  constexpr std::string_view usual[] = {"total", "totals", "grand total", "sum", "all", "supply", "demand"};
  return std::ranges::count(usual, lower_case(std::string(label))) > 0;
}

std::optional<int> label_number(const Cell& cell, const Source& source) {
  return number_of(trimmed(unquoted(cell.text(source)), "[],:)*"));
}

bool counts(Row cells, const Source& source, long first, int step) {
  return std::ranges::all_of(cells, [&](const Cell& cell) {
    return label_number(cell, source) == std::exchange(first, first + step);
  });
}

bool counts_up(Row cells, const Source& source) {
  long column = 0;
  const auto is_next_file = [&](const Cell& cell) {
    return cell.size < 20 &&
           lower_case(std::string(trimmed(unquoted(cell.text(source)), "* "))) == file_name(column++);
  };
  return !cells.empty() && (counts(cells, source, 0, 1) || counts(cells, source, 1, 1) ||
                            std::ranges::all_of(cells, is_next_file));
}

}  // namespace truce::forms
