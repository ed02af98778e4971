#include "model/interval.hpp"

#include <fmt/format.h>

namespace truce {

std::string Interval::words(const std::string& noun) const {
  if (is_any()) return "any number of " + plural_of(noun);
  if (most == unlimited) return "at least " + counted_noun(least, noun);
  return (least < most ? fmt::format("{} to ", least) : "") + counted_noun(most, noun);
}

std::string plural_of(const std::string& noun) {
  if (noun.ends_with("vertex")) return noun.substr(0, noun.size() - 2) + "ices";
  return noun + (noun.ends_with('s') ? "es" : "s");
}

std::string counted_noun(long number, const std::string& noun) {
  return fmt::format("{} {}", number, number == 1 ? noun : plural_of(noun));
}

}  // namespace truce
