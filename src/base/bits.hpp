// A bitset of a fixed number of words, which also shifts and compares as one number. The searches need to
// list the members of a set and to sort sets, and std::bitset offers neither.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace truce {

template <class Words, class Visit>
[[gnu::always_inline]] inline void for_each_bit(const Words& words, Visit&& visit) {
  for (int w = 0; w < static_cast<int>(words.size()); ++w) {
    for (std::uint64_t rest = words[w]; rest != 0; rest &= rest - 1) visit(64 * w + std::countr_zero(rest));
  }
}

template <int Words>
struct Bits {
  static constexpr int capacity = 64 * Words;
  std::array<std::uint64_t, Words> words{};

  /// `value`, shifted left by `shift`.
  static Bits of(std::uint64_t value, int shift = 0) {
    Bits result;
    result.words[0] = value;
    return result << shift;
  }

  /// The members of a set of another length, as far as they fit.
  template <int Others>
  static Bits from(const Bits<Others>& other) {
    Bits result;
    for (int w = 0; w < std::min(Words, Others); ++w) result.words[w] = other.words[w];
    return result;
  }

  [[nodiscard]] bool has(int i) const { return (words[word_of(i)] & bit_of(i)) != 0; }
  void add(int i) {
    for (int w = 0; w < Words; ++w) words[w] |= w == word_of(i) ? bit_of(i) : 0;
  }
  void remove(int i) {
    for (int w = 0; w < Words; ++w) words[w] &= w == word_of(i) ? ~bit_of(i) : ~0ULL;
  }

  [[nodiscard]] bool any() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    return all != 0;
  }
  [[nodiscard]] int size() const {
    int total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return total;
  }
  /// The least member of a set that is not empty.
  [[nodiscard]] int first() const {
    for (int w = 0; w < Words - 1; ++w) {
      if (words[w] != 0) return 64 * w + std::countr_zero(words[w]);
    }
    return 64 * (Words - 1) + std::countr_zero(words[Words - 1]);
  }
  int take_first() {
    const int i = first();
    remove(i);
    return i;
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for_each_bit(words, visit);
  }

  [[gnu::always_inline]] Bits& operator|=(const Bits& other) {
    for (int w = 0; w < Words; ++w) words[w] |= other.words[w];
    return *this;
  }
  [[gnu::always_inline]] Bits& operator&=(const Bits& other) {
    for (int w = 0; w < Words; ++w) words[w] &= other.words[w];
    return *this;
  }
  [[gnu::always_inline]] Bits& operator-=(const Bits& other) {
    for (int w = 0; w < Words; ++w) words[w] &= ~other.words[w];
    return *this;
  }
  [[gnu::always_inline]] friend Bits operator|(Bits a, const Bits& b) { return a |= b; }
  [[gnu::always_inline]] friend Bits operator&(Bits a, const Bits& b) { return a &= b; }
  [[gnu::always_inline]] friend Bits operator-(Bits a, const Bits& b) { return a -= b; }

  /// A negative shift goes to the right.
  Bits operator<<(int shift) const {
    if constexpr (Words == 1) return {{shift >= 0 ? words[0] << shift : words[0] >> -shift}};
    const int whole = shift >> 6;
    const int part = shift & 63;
    const auto at = [&](int w) { return w >= 0 && w < Words ? words[w] : 0; };
    Bits result;
    for (int w = 0; w < Words; ++w) {
      result.words[w] = at(w - whole) << part | (part == 0 ? 0 : at(w - whole - 1) >> (64 - part));
    }
    return result;
  }

  friend bool operator==(const Bits& a, const Bits& b) { return !((a - b) | (b - a)).any(); }
  friend bool operator<(const Bits& a, const Bits& b) {
    for (int w = Words - 1; w > 0; --w) {
      if (a.words[w] != b.words[w]) return a.words[w] < b.words[w];
    }
    return a.words[0] < b.words[0];
  }

 private:
  static int word_of(int i) { return Words == 1 ? 0 : i >> 6; }
  static std::uint64_t bit_of(int i) { return 1ULL << (i & 63); }
};

}  // namespace truce
