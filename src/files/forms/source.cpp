#include "files/forms/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "base/ticks.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"

namespace truce::forms {

Source::Source(std::string_view text, std::string name) : name_(std::move(name)) {
  text_.reserve(text.size());
  while (!text.empty()) {
    const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
    const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, is_ascii) - text.begin());
    tick(plain + 8);
    text_ += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const char32_t character = take_character(text);
    // Word processors turn three dots into one character.
    if (plain_form(character) != 0) text_ += character == U'…' ? "..." : to_utf8(plain_form(character));
  }
  text_ = composed(text_);
}

std::size_t Source::line_at(std::uint32_t offset) const {
  return 1 + std::ranges::count(text().substr(0, offset), '\n');
}

std::size_t Source::column_at(std::uint32_t offset) const {
  const std::string_view before = text().substr(0, offset);
  return 1 + count_characters(before.substr(before.rfind('\n') + 1));
}

std::string Source::about(std::uint32_t offset, const std::string& cause) const {
  return fmt::format("{}, line {}, column {}: {}", name_, line_at(offset), column_at(offset), cause);
}

void Source::fail(std::uint32_t offset, const std::string& cause) const {
  throw InputError(about(offset, cause));
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  tick(1 + line.size());
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

void for_each_word(std::string_view text, std::string_view separators,
                   const std::function<void(std::string_view)>& visit) {
  std::bitset<256> separates;
  for (const unsigned char byte : separators) separates.set(byte);
  for (std::size_t start = 0, end = 0; end <= text.size(); ++end) {
    if (end < text.size() && !separates[static_cast<unsigned char>(text[end])]) continue;
    tick(4);
    if (end > start) visit(text.substr(start, end - start));
    start = end + 1;
  }
}

Words words_of(std::string_view text, std::string_view separators) {
  Words words;
  for_each_word(text, separators, [&](std::string_view word) { words.push_back(word); });
  return words;
}

}  // namespace truce::forms
