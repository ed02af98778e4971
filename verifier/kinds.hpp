// The kinds of evidence for a bound, most in the file of their name, and what several of them share.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "formula.hpp"

namespace verifier {

/// Reads its evidence, and returns only if no placement reaches the goal.
using Kind = void(const Question& question, Goal goal, Text& text);
Kind by_cover, by_tree, by_drat, by_counting, by_lines, by_prices, by_routing, by_separator, by_cuts,
    by_theorem, by_diagonals, by_triangle, by_moves;

inline Goal read_goal(Text& text) {
  return text.take("all") ? Goal() : text.number(-huge, huge);
}

/// For each free cell, the others that a piece of the group there attacks or is attacked from, in order.
Graph rivals_of(const Question& question, const Group& group, const Text& text);

/// Plain armies can give up pieces and stay at peace. So if they reach the goal, they fit with exactly these
/// sizes, and then leave exactly `spare` of the free cells empty.
struct Armies {
  Armies(const Question& question, Goal goal);
  std::vector<long> sizes;  ///< ascending, without those of 0
  Cells cells;              ///< the free ones
  long spare = 0;
};

/// Reads a permutation of the cells that maps free cells to free cells, and rivals to rivals.
Cells read_symmetry(const Question& question, const Graph& rivals, Text& text);

/// Whether the board is a rectangle of free cells, and the pieces have just these steps, turned every way.
bool is_plain_board_of(const Question& question, long range, const std::vector<std::pair<long, long>>& steps);

/// A set of numbers below 64 * Words.
template <int Words>
struct Set {
  std::array<std::uint64_t, Words> words{};

  [[nodiscard]] bool has(int i) const { return (words[i / 64] >> i % 64 & 1) != 0; }
  void flip(int i) { words[i / 64] ^= std::uint64_t{1} << i % 64; }
  [[nodiscard]] int size() const {
    int size = 0;
    for (const std::uint64_t word : words) size += std::popcount(word);
    return size;
  }
  /// The least member, or -1.
  [[nodiscard]] int first() const {
    for (int i = 0; i < Words; ++i) {
      if (words[i] != 0) return 64 * i + std::countr_zero(words[i]);
    }
    return -1;
  }
  template <class Operation>
  [[nodiscard]] Set with(Set other, Operation operation) const {
    for (int i = 0; i < Words; ++i) other.words[i] = operation(words[i], other.words[i]);
    return other;
  }
  Set operator&(Set other) const { return with(other, std::bit_and()); }
  Set operator|(Set other) const { return with(other, std::bit_or()); }
  Set operator-(Set other) const { return with(*this & other, std::bit_xor()); }
};

}  // namespace verifier
