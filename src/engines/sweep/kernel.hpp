// The inner loop of the sweep: a sparse matrix-vector product, in vector code chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engines/sweep/layers.hpp"

namespace truce::sweep {

/// The kernel may read, but never writes, this many words past the end of the last row.
constexpr std::size_t kernel_slack = 64;

/// Where the counts are before a layer (the sources) and after it (the targets). Each state has a row
/// of words. There are `margin` zeros before each target row and after the last, and source rows have
/// such margins too. Taking a piece moves a row's counts up in size, which is done by reading it from
/// `shift` words earlier.
struct Replay {
  const std::uint64_t* from;  ///< the first source row
  std::size_t from_stride;
  std::uint64_t* to;   ///< the first target row
  std::size_t length;  ///< of a target row, at most that of a source row and the margin
  std::size_t margin;
  std::size_t shift;  ///< the words by which taking moves a row up, at most the margin
};

/// Sets each target row of a chunk to the sum of its sources, word by word, and zeroes the margin after it.
/// The result has every bit that is set in any of the sums, so that the caller can tell when to carry. Rows
/// that were merely copied from one source may be left out of it.
std::uint64_t replay_chunk(const Layer& layer, std::size_t chunk, const Replay& replay);

}  // namespace truce::sweep
