// The SIMD kernel that computes the bound of crossing.cpp for many trials at once. Its instruction set is
// chosen at run time. A trial is a colouring of the columns together with the weight of a white piece.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace truce::armies {

/// A square in a row of known colour. It is a candidate for that army if its column has the colour too.
struct CrossingCell {
  std::uint8_t column = 0;
  bool white = false;
  std::uint16_t first = 0;  ///< the two slanting lines through it, which may be the same
  std::uint16_t second = 0;
};

struct CrossingTrials {
  static constexpr int count = 32;
  static constexpr int total_weight = 32;  ///< a white piece's weight plus a black one's
  static constexpr int most_cells = 576;
  static constexpr int most_lines = 256;

  std::array<std::uint16_t, count> low_columns{};  ///< a bit for each white column among the first 16
  std::array<std::uint16_t, count> high_columns{};
  std::array<std::int16_t, count> white_weight{};
};

struct CrossingSetting {
  int columns = 0;
  int lines = 0;
  int white_size = 0;
  int black_size = 0;
  int passes = 0;
};

/// A bit for each trial that the bound does not refute.
std::uint32_t unrefuted(std::span<const CrossingCell> cells, const CrossingSetting& setting,
                        const CrossingTrials& trials);

}  // namespace truce::armies
