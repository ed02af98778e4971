// The inner loop of the sweep, in vector code chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sweep/layers.hpp"

namespace truce::sweep {

/// The kernel may read, but never writes, this many words past the end of the last row.
constexpr std::size_t kernel_slack = 64;

/// Each state has a row of words. Every row is preceded by `margin` zeros, and so is the end.
struct Replay {
  const std::uint64_t* from;  ///< the first source row
  std::size_t from_stride;
  std::uint64_t* to;   ///< the first target row
  std::size_t length;  ///< of a target row, at most that of a source row and the margin
  std::size_t margin;
  std::size_t shift;  ///< the words by which taking moves a row up, at most the margin
};

/// Sets each target row of a chunk to the sum of its sources, word by word, and zeroes the margin after
/// it. Returns a word that has every bit of every word that is not a plain copy.
std::uint64_t replay_chunk(const Layer& layer, std::size_t chunk, const Replay& replay);

}  // namespace truce::sweep
