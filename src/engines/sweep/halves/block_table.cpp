#include "engines/sweep/halves/block_table.hpp"

#include <sys/mman.h>

#include <bit>
#include <cassert>
#include <cmath>

#include "run/threads.hpp"

namespace truce::halves {

std::uint32_t BlockTable::residue(std::uint32_t modulus) {
  assert(modulus >= 1 && modulus <= 1U << 31);
  unsigned long scales = 0;
  return sweep({modulus}, scales);
}

// Every term is positive, so an addition loses at most one part in 2^24 of its sum, and a chain of 2^22
// additions less than one bit. Scaling is exact, and raising the least entries only adds.
unsigned long BlockTable::bits() {
  unsigned long scales = 0;
  const auto last = std::bit_cast<float>(sweep({}, scales));
  std::size_t depth = 0;
  for (const auto& pass : schedule_) depth += pass->depth;
  return last == 0 ? 0 : std::max(0L, static_cast<long>(scales + (depth >> 22)) + std::ilogb(last) + 2);
}

std::uint32_t BlockTable::sweep(Arithmetic arithmetic, unsigned long& scales) {
  if (schedule_.empty()) return 0;
  strips_.resize(1);
  resize(strips_[0], 1);
  *strips_[0][0] = {};
  (*strips_[0][0])[0].lanes[0] =
      arithmetic.modulus != 0 ? 1 % arithmetic.modulus : std::bit_cast<std::uint32_t>(1.0F);
  std::vector<std::vector<Row>> slots(run_.threads());
  for (std::size_t done = 0; done < schedule_.size(); ++done) {
    const Pass& pass = *schedule_[done];
    Strips next;
    for (std::size_t separator = 0; separator < pass.strip_lengths.size(); ++separator)
      next.insert(next.end(), pass.store_spans[separator].count,
                  std::vector<Block*>(pass.strip_lengths[separator]));
    std::vector<std::uint32_t> most(pass.tiles.size());
    in_parallel(run_, pass.tiles.size(), [&](std::size_t tile, int worker) {
      tick(pass.program.additions.size() +
           tile_size * (pass.program.loads.size() + pass.program.stores.size()));
      slots[worker].resize(std::max(slots[worker].size(), pass.program.slots));
      most[tile] = work_tile(pass, pass.tiles[tile], arithmetic, next, slots[worker].data());
    });
    strips_ = std::move(next);
    scales += arithmetic.scale;
    if (arithmetic.modulus == 0)
      arithmetic.scale = std::ilogb(std::max(1.0F, std::bit_cast<float>(std::ranges::max(most))));
  }
  return strips_[0].empty() ? 0 : (*strips_[0][0])[0].lanes[0];
}

std::uint32_t BlockTable::work_tile(const Pass& pass, const Pass::Tile& tile, Arithmetic arithmetic,
                                    Strips& next, Row* slots) {
  std::vector<Block*> loaded(pass.program.loads.size());
  std::vector<Block*> stored(pass.program.stores.size());
  std::vector<Block*> own;
  for (const auto& [separator, strip] : tile.reads) {
    std::ranges::copy(strips_[strip], loaded.begin() + pass.load_spans[separator].first);
    own.insert(own.end(), strips_[strip].begin(), strips_[strip].end());
  }
  std::size_t needed = 0;
  for (const auto& [separator, place] : tile.writes) needed += pass.store_spans[separator].count;
  resize(own, std::max(own.size(), needed));
  for (const auto& [separator, place] : tile.writes) {
    const auto [first, count] = pass.store_spans[separator];
    for (std::uint32_t strip = first; strip < first + count; ++strip) {
      next[strip][place] = stored[strip] = own.back();
      own.pop_back();
    }
  }
  const std::uint32_t most = run_program(pass.program, arithmetic, loaded, stored, slots);
  resize(own, 0);
  return most;
}

void BlockTable::resize(std::vector<Block*>& blocks, std::size_t size) {
  constexpr std::size_t huge_page = 1 << 21;
  const std::lock_guard lock(mutex_);
  for (; blocks.size() > size; blocks.pop_back()) spare_.push_back(blocks.back());
  for (; blocks.size() < size; spare_.pop_back()) {
    if (spare_.empty()) {
      void* slab = slabs_.emplace_back(std::aligned_alloc(huge_page, huge_page), std::free).get();
      if (slab == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
      if (slabs_.size() > 1) madvise(slab, huge_page, MADV_HUGEPAGE);
#endif
      for (std::size_t i = huge_page / sizeof(Block); i-- > 0;)
        spare_.push_back(static_cast<Block*>(slab) + i);
    }
    blocks.push_back(spare_.back());
  }
}

}  // namespace truce::halves
