// Text as people save, paste and type it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace truce {

constexpr std::size_t most_file_bytes = std::size_t{64} << 20;

/// The file as UTF-8 with line feeds, from UTF-8, UTF-16, UTF-32 or Windows-1252 with any line ending.
/// Throws InputError if it is too large or is not text.
std::string decode_file(std::string_view bytes, const std::string& name);

/// Invalid bytes are read as Windows-1252.
std::u32string to_utf32(std::string_view text);
std::string to_utf8(std::u32string_view text);

/// The ASCII character that this one is a look-alike of, or itself; 0 if it is invisible.
char32_t plain_form(char32_t character);

/// An option's value without look-alikes or the spaces around it.
std::string plain_text(std::string_view text);

std::string lower_case(std::string text);

/// The pieces between separators, without spaces around them, empty ones included.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// The text in quotes, safe to print and cut short if it is long.
std::string in_quotes(std::string_view text);

/// The place of `word`, in any case, among the choices. Otherwise throws InputError, with a suggestion.
std::size_t choose_word(std::string_view word, const std::vector<std::string>& choices,
                        const std::string& what);

}  // namespace truce
