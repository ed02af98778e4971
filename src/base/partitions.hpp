// The partitions of a small set, for Moebius inversion.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace truce {

/// The block of each member. Blocks are numbered in order of appearance.
using Partition = std::vector<int>;

/// Each partition of this many members, with the Moebius function from the finest one to it.
inline std::vector<std::pair<Partition, long>> set_partitions(int members) {
  std::vector<std::pair<Partition, long>> all{{{}, 1}};
  for (int member = 0; member < members; ++member) {
    for (const auto& [blocks, moebius] : std::exchange(all, {})) {
      for (int block = 0; block <= (member == 0 ? 0 : std::ranges::max(blocks) + 1); ++block) {
        const long others = std::ranges::count(blocks, block);
        all.emplace_back(blocks, others == 0 ? moebius : -others * moebius).first.push_back(block);
      }
    }
  }
  return all;
}

}  // namespace truce
