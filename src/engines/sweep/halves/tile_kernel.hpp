// The inner loop of the split transfer-matrix sweep, in vector code chosen at run time.
#pragma once

#include <span>

#include "engines/sweep/halves/schedule.hpp"

namespace truce::halves {

struct alignas(64) Row {
  std::array<std::uint32_t, tile_size> lanes;
};
using Block = std::array<Row, tile_size>;

struct Arithmetic {
  /// At most 2^31. If it is 0, the entries are the bits of floats that bound the counts from above.
  std::uint32_t modulus = 0;
  int scale = 0;  ///< floats are divided by 2 to this power as they are loaded, and raised to at least 2^-100
};

/// Runs the program for one tile. A null block loads as zeros, or is not stored. A block may be in both
/// lists. Returns the greatest entry that it stored.
std::uint32_t run_program(const AdditionProgram& program, Arithmetic arithmetic,
                          std::span<Block* const> loaded, std::span<Block* const> stored, Row* slots);

}  // namespace truce::halves
