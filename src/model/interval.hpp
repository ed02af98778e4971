// Closed intervals of whole numbers, and how to say them in words.
#pragma once

#include <compare>
#include <limits>
#include <string>

namespace truce {

/// How many of something there may be.
struct Interval {
  static constexpr long unlimited = std::numeric_limits<long>::max();
  long least = 0;
  long most = 0;

  [[nodiscard]] bool allows(long number) const { return least <= number && number <= most; }
  [[nodiscard]] bool is_any() const { return least == 0 && most == unlimited; }
  /// With a noun, as in "1 to 3 pieces" or "at least 1 piece".
  [[nodiscard]] std::string words(const std::string& noun) const;
  friend auto operator<=>(const Interval&, const Interval&) = default;
};

/// A number and a noun, which is made plural unless the number is 1.
std::string counted_noun(long number, const std::string& noun);

std::string plural_of(const std::string& noun);

}  // namespace truce
