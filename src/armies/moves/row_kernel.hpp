// The inner loops of cheap_armies.cpp, in the widest vectors that the processor has.
#pragma once

#include <cstddef>
#include <cstdint>

namespace truce::armies {

/// The prices of one state come in blocks of this many, for successive numbers of pieces. Sums stop at 65535.
constexpr std::size_t prices_in_a_block = 16;

/// Bit `bit` of a state's number stands for a square, and comes to stand for another. The least price is kept
/// over the old square being empty or used. Empty, it adds `if_empty[number % bit]`, and `link` too if the
/// new one is used. Used, it adds `if_used`.
void exchange_square(std::uint16_t* prices, std::size_t states, std::size_t blocks, std::size_t bit,
                     const std::uint16_t* if_empty, std::uint16_t link, std::uint16_t if_used);

/// Lists each i for which `table[i] + low[i % 64]`, stopping at 255, is at most `limits[i / 64]`. Returns how
/// many there are.
std::size_t list_within(const std::uint8_t* table, const std::uint8_t* low, const int* limits,
                        std::size_t stretches, std::uint16_t* found);

}  // namespace truce::armies
