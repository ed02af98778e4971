// Checksums, and fingerprints that give a piece of work the same name on every machine. Both use the 128-bit
// XXH3 hash.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace truce {

/// The hash of the pieces joined end to end, as 32 hexadecimal digits.
std::string checksum(std::span<const std::string_view> pieces);

/// A hash of whole numbers, strings and nested lists of them. Saved work is looked up by it, so it must
/// include everything that the work's result depends on. `kind` is a label that the method chooses. A method
/// that changes how it divides its work, or what it saves, must change that label too.
class Fingerprint {
 public:
  template <class... Items>
  explicit Fingerprint(std::string_view kind, const Items&... items) {
    add(kind, items...);
  }

  template <class... Items>
  Fingerprint& add(const Items&... items) {
    (add_one(items), ...);
    return *this;
  }

  [[nodiscard]] std::string text() const { return checksum({{bytes_}}); }

 private:
  template <class Item>
  void add_one(const Item& item) {
    if constexpr (std::is_integral_v<Item> || std::is_enum_v<Item>) {
      add_number(static_cast<std::uint64_t>(item));
    } else if constexpr (std::is_convertible_v<Item, std::string_view>) {
      add_number(std::string_view(item).size());
      bytes_ += item;
    } else {
      add_number(item.size());
      for (const auto& element : item) add_one(element);
    }
  }
  void add_number(std::uint64_t number);

  std::string bytes_;
};

}  // namespace truce
