// Classifies the words of a board's file as squares, numbers or names.
#pragma once

#include <optional>
#include <string_view>

#include "files/legend.hpp"

namespace truce::forms {

/// Without the spaces and the pair of quotes around it.
std::string_view unquoted(std::string_view word);

/// The character that stands for the word as one square. The word may be a single character, empty (a blank),
/// or 0 or 1 as programs write them (1.0, 1e+00, 1L, TRUE). For any other word the code 0 is returned.
char32_t mark_of(std::string_view word);

Cell cell_of(std::string_view word, const Source& source);

/// A whole number of at most 7 digits, with no leading zero.
std::optional<int> number_of(std::string_view word);

bool is_letter(char32_t character);

/// Whether it is made of the legend's marks, or of 0 and 1. Any number passes among weights, and any word
/// among regions.
bool is_run_of_marks(std::string_view word, const Legend& legend);

/// Whether the word is a name, and not squares. It must have a letter that is not one of the legend's marks,
/// and `.`, `*` and `#` must make up less than a third of it.
bool is_name(std::string_view word, const Legend& legend);

/// Whether the text has a mark for a free square, so that its spaces are not needed to stand for one.
bool shows_free_squares(std::string_view text, const Legend& legend);

/// Whether a column with this heading is likely to hold the keys of records.
bool names_keys(std::string_view heading);

/// Whether a row or column with this label is likely to hold sums.
bool names_totals(std::string_view label);

/// The number in a label such as `3`, `3:` or, as R prints it, `[3,]`.
std::optional<int> label_number(const Cell& cell, const Source& source);

/// Whether the cells are the numbers from `first` on, in this step.
bool counts(Row cells, const Source& source, long first, int step);

/// Whether the cells are a, b, c and so on, or consecutive numbers from 0 or 1.
bool counts_up(Row cells, const Source& source);

}  // namespace truce::forms
