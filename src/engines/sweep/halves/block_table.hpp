// The counts of the split transfer-matrix sweep, as dense matrices in blocks (schedule.hpp). A pass writes
// into the blocks that it has just read, so there is only one table.
#pragma once

#include <mutex>

#include "base/integer.hpp"
#include "engines/sweep/halves/tile_kernel.hpp"
#include "run/run.hpp"

namespace truce::halves {

class BlockTable {
 public:
  BlockTable(const Schedule& schedule, Run& run) : schedule_(schedule), run_(run) {}

  /// The count modulo a number from 1 to 2^31.
  std::uint32_t residue(std::uint32_t modulus);
  /// A number of bits that the count fits in, which is seldom more than two too many.
  unsigned long bits();

 private:
  using Strips = std::vector<std::vector<Block*>>;

  std::uint32_t sweep(Arithmetic arithmetic, unsigned long& scales);
  std::uint32_t work_tile(const Pass& pass, const Pass::Tile& tile, Arithmetic arithmetic, Strips& next,
                          Row* slots);
  /// Moves blocks from or to the spare ones until `blocks` has this size.
  void resize(std::vector<Block*>& blocks, std::size_t size);

  const Schedule& schedule_;
  Run& run_;
  Strips strips_;
  std::mutex mutex_;  // guards the two below
  std::vector<std::unique_ptr<void, void (*)(void*)>> slabs_;
  std::vector<Block*> spare_;
};

}  // namespace truce::halves
