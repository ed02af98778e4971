#include "count/rook/glynn_kernel.hpp"

#include "run/vectors.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "count/rook/glynn_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace truce::glynn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Four vectors at a time keep the multipliers busy. The whole product is rounded, but its sign is exact, and
// so is whether it is 0.
Signs multiply_block_with(const double* outside, const Lanes* in_block, std::span<const int> group_starts,
                          std::uint64_t live, Lanes* products) {
  const hn::CappedTag<double, 8> d;
  const std::size_t width = hn::Lanes(d);
  Signs signs{};
  for (std::size_t first = 0; first < block; first += 4 * width) {
    if (live >> first << (64 - 4 * width) == 0) continue;
    hn::Vec<decltype(d)> whole[] = {hn::Set(d, 1), hn::Set(d, 1), hn::Set(d, 1), hn::Set(d, 1)};
    for (std::size_t group = 0; group + 1 < group_starts.size(); ++group) {
      hn::Vec<decltype(d)> part[] = {hn::Set(d, 1), hn::Set(d, 1), hn::Set(d, 1), hn::Set(d, 1)};
      for (int column = group_starts[group]; column < group_starts[group + 1]; ++column) {
        const auto shared = hn::Set(d, outside[column]);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i)
          part[i] = hn::Mul(part[i], hn::Add(shared, hn::Load(d, &in_block[column][first + i * width])));
      }
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) {
        whole[i] = hn::Mul(whole[i], part[i]);
        hn::Store(hn::Abs(part[i]), d, &products[group][first + i * width]);
      }
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(d, hn::Ne(whole[i], hn::Zero(d)), bits.data());
      signs.non_zero |= std::uint64_t{bits[0]} << (first + i * width);
      hn::StoreMaskBits(d, hn::Lt(whole[i], hn::Zero(d)), bits.data());
      signs.negative |= std::uint64_t{bits[0]} << (first + i * width);
    }
  }
  return signs;
}

}  // namespace truce::glynn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truce::glynn {

Signs multiply_block(const double* outside, const Lanes* in_block, std::span<const int> group_starts,
                     std::uint64_t live, Lanes* products) {
  static const auto kernel = TRUCE_KERNEL(multiply_block_with);
  return kernel(outside, in_block, group_starts, live, products);
}

}  // namespace truce::glynn
#endif
