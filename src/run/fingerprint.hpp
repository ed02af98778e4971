// Names for pieces of work, which are the same on every machine, and checksums. Both are XXH3 at 128 bits.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace truce {

/// The hash of the pieces joined end to end, as 32 hexadecimal digits.
std::string checksum(std::span<const std::string_view> pieces);

/// A hash of whole numbers, strings and nested lists of them. It names work in checkpoints and part files, so
/// it must cover all that the work's result depends on. When the meaning of a method's parts changes, so must
/// the `kind` that it gives.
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
