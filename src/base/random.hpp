// Seeded random numbers that are the same on every machine. The standard fixes its engines but not its
// distributions or std::shuffle, so those are written out here.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <utility>
#include <vector>

namespace truce {

/// SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }

  /// Exactly uniform on [0, limit).
  std::uint64_t below(std::uint64_t limit) {
    const std::uint64_t surplus = -limit % limit;
    std::uint64_t value = next();
    while (value < surplus) value = next();
    return value % limit;
  }

  /// Exactly uniform on [0, limit).
  mpz_class below(const mpz_class& limit) {
    const std::size_t bits = mpz_sizeinbase(limit.get_mpz_t(), 2);
    std::vector<std::uint64_t> words((bits + 63) / 64);
    mpz_class value = limit;
    while (value >= limit) {
      for (std::uint64_t& word : words) word = next();
      mpz_import(value.get_mpz_t(), words.size(), -1, sizeof(std::uint64_t), 0, 0, words.data());
      value >>= 64 * words.size() - bits;
    }
    return value;
  }

  /// Nearly uniform on [0, limit), without a division: for heuristics.
  int pick(std::size_t limit) { return static_cast<int>((next() >> 32) * limit >> 32); }

  /// In [0, 1).
  double share() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  /// Moves a uniform choice of `count` items, in uniform order, to the front.
  template <class T>
  void choose(std::vector<T>& items, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) std::swap(items[i], items[i + below(items.size() - i)]);
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    choose(items, items.size());
  }

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace truce
