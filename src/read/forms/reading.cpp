#include "read/forms/reading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "read/text.hpp"
#include "run/watch.hpp"
#include "truce/error.hpp"

namespace truce::forms {

bool Reading::answer(Matter matter, bool needs_telling) {
  const auto [found, is_new] = answers_.try_emplace(matter, false);
  if (is_new) raised_.push_back({matter, needs_telling});
  return found->second;
}

void Reading::set_aside(std::string_view text, const std::string& what) {
  auto aside = std::ranges::find(asides_, what, &Aside::what);
  if (aside == asides_.end()) aside = asides_.insert(aside, {what, trimmed(text)});
  ++aside->times;
}

void Reading::say(const std::string& sentence) {
  if (std::ranges::find(said_, sentence) == said_.end()) said_.push_back(sentence);
}

std::vector<std::string> Reading::notes() const {
  std::vector<std::string> notes;
  for (const Aside& aside : asides_) {
    const std::string_view shown = aside.first.substr(0, aside.first.find('\n'));
    notes.push_back(fmt::format("{}, line {}: set aside as {}: {}{}", source.name(),
                                source.line_at(source.offset_of(shown)), aside.what, in_quotes(shown),
                                aside.times > 1 ? fmt::format(", and {} more", aside.times - 1) : ""));
  }
  for (const std::string& sentence : said_) notes.push_back(source.name() + ": " + sentence);
  return notes;
}

// Labels and margins are counted as cells too, so the limit is an eighth more than the most squares.
void Reading::count_cells(std::size_t cells) {
  pulse(cells);
  if ((cells_ += cells) > Board::most_squares * 9 / 8) fail_as_too_large();
}

void Reading::require_small(Dimensions shape) const {
  if (!Board{shape.rows, shape.columns}.is_small()) fail_as_too_large();
}

void Reading::fail_as_too_large() const {
  throw InputError(
      fmt::format("{} has more than the limit of {} squares", source.name(), Board::most_squares));
}

}  // namespace truce::forms
