// The inner loop of glynn.cpp, which multiplies out a block of terms of Glynn's formula.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace truce::glynn {

constexpr int block_rows = 6;
constexpr int block = 1 << block_rows;

/// A number for each term of a block.
struct alignas(64) Lanes : std::array<double, block> {};

/// A bit for each term of a block.
struct Signs {
  std::uint64_t non_zero;
  std::uint64_t negative;
};

/// A term's factor for a column is that column's `outside` plus its lane of `in_block`. The columns from
/// `group_starts[g]` up to `group_starts[g + 1]` are multiplied into `products[g]`, without their sign. The
/// terms that have no bit in `live` must be 0, and may be skipped.
Signs multiply_block(const double* outside, const Lanes* in_block, std::span<const int> group_starts,
                     std::uint64_t live, Lanes* products);

}  // namespace truce::glynn
