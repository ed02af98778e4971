#include "armies/moves/row_kernel.hpp"

#include <algorithm>
#include <bit>

#include "run/vectors.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "armies/moves/row_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace truce::armies::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void exchange_square_with(std::uint16_t* prices, std::size_t states, std::size_t blocks, std::size_t bit,
                          const std::uint16_t* if_empty, std::uint16_t link, std::uint16_t if_used) {
  const hn::CappedTag<std::uint16_t, prices_in_a_block> d;
  const std::size_t width = blocks * prices_in_a_block;
  for (std::size_t first = 0; first < states; first += 2 * bit) {
    for (std::size_t low = 0; low < bit; ++low) {
      std::uint16_t* const without = prices + (first + low) * width;
      std::uint16_t* const with = without + bit * width;
      for (std::size_t i = 0; i < width; i += hn::Lanes(d)) {
        const auto empty = hn::SaturatedAdd(hn::LoadU(d, without + i), hn::Set(d, if_empty[low]));
        const auto used = hn::SaturatedAdd(hn::LoadU(d, with + i), hn::Set(d, if_used));
        hn::StoreU(hn::Min(empty, used), d, without + i);
        hn::StoreU(hn::Min(hn::SaturatedAdd(empty, hn::Set(d, link)), used), d, with + i);
      }
    }
  }
}

std::size_t list_within_with(const std::uint8_t* table, const std::uint8_t* low, const int* limits,
                             std::size_t stretches, std::uint16_t* found) {
  const hn::CappedTag<std::uint8_t, 64> d;
  std::size_t count = 0;
  for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
    if (limits[stretch] < 0) continue;
    const auto limit = hn::Set(d, static_cast<std::uint8_t>(std::min(limits[stretch], 255)));
    for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
      const auto sum = hn::SaturatedAdd(hn::LoadU(d, table + 64 * stretch + i), hn::LoadU(d, low + i));
      std::uint8_t bytes[8] = {};
      hn::StoreMaskBits(d, hn::Eq(hn::Min(sum, limit), sum), bytes);
      std::uint64_t passed = 0;
      for (int byte = 0; byte < 8; ++byte) passed |= std::uint64_t{bytes[byte]} << 8 * byte;
      for (; passed != 0; passed &= passed - 1)
        found[count++] = static_cast<std::uint16_t>(64 * stretch + i + std::countr_zero(passed));
    }
  }
  return count;
}

}  // namespace truce::armies::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truce::armies {

void exchange_square(std::uint16_t* prices, std::size_t states, std::size_t blocks, std::size_t bit,
                     const std::uint16_t* if_empty, std::uint16_t link, std::uint16_t if_used) {
  TRUCE_KERNEL(exchange_square_with)(prices, states, blocks, bit, if_empty, link, if_used);
}

std::size_t list_within(const std::uint8_t* table, const std::uint8_t* low, const int* limits,
                        std::size_t stretches, std::uint16_t* found) {
  return TRUCE_KERNEL(list_within_with)(table, low, limits, stretches, found);
}

}  // namespace truce::armies
#endif
