#include "engines/sweep/halves/tile_kernel.hpp"

#include <cmath>
#include <utility>

#include "run/vectors.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/sweep/halves/tile_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace truce::halves::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using Tag = hn::CappedTag<std::uint32_t, tile_size>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t lanes = hn::MaxLanes(Tag());

struct Residues {
  Vector modulus;
  [[nodiscard]] static HWY_INLINE Vector loaded(Vector a) { return a; }
  [[nodiscard]] HWY_INLINE Vector sum(Vector a, Vector b) const {
    const Vector total = hn::Add(a, b);
    return hn::Min(total, hn::Sub(total, modulus));
  }
};

struct Floats {
  using FloatTag = hn::Rebind<float, Tag>;
  hn::Vec<FloatTag> least, factor;
  [[nodiscard]] HWY_INLINE Vector loaded(Vector a) const {
    return hn::BitCast(Tag(), hn::Mul(hn::Max(hn::BitCast(FloatTag(), a), least), factor));
  }
  [[nodiscard]] static HWY_INLINE Vector sum(Vector a, Vector b) {
    return hn::BitCast(Tag(), hn::Add(hn::BitCast(FloatTag(), a), hn::BitCast(FloatTag(), b)));
  }
};

// Transposes the square of `lanes` rows and lanes that starts at `row` and `lane`. Putting the even entries
// before the odd ones rotates the bits of each index by one place, and doing so for each bit of a lane's
// number swaps it with the row's.
HWY_INLINE Vector store_square(const Row* slots, const Slots& rows, std::size_t row, std::size_t lane,
                               Block& block, Vector most) {
  const Tag d;
  Vector square[lanes];
#pragma GCC unroll 16
  for (std::size_t i = 0; i < lanes; ++i)
    most = hn::Max(most, square[i] = hn::Load(d, &slots[rows[row + i]].lanes[lane]));
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 4
  for (std::size_t round = 1; round < lanes; round *= 2) {
    Vector next[lanes];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < lanes / 2; ++i) {
      next[i] = hn::ConcatEven(d, square[2 * i + 1], square[2 * i]);
      next[lanes / 2 + i] = hn::ConcatOdd(d, square[2 * i + 1], square[2 * i]);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < lanes; ++i) square[i] = next[i];
  }
#endif
#pragma GCC unroll 16
  for (std::size_t i = 0; i < lanes; ++i) hn::Store(square[i], d, &block[lane + i].lanes[row]);
  return most;
}

template <class Numbers>
std::uint32_t run_in(const Numbers numbers, const AdditionProgram& program, std::span<Block* const> loaded,
                     std::span<Block* const> stored, Row* slots) {
  constexpr std::size_t ahead = 3;  // blocks, which are scattered in memory
  const Tag d;
  static constexpr Block zeros{};
  slots[zero_slot] = {};
  for (std::size_t i = 0; i < loaded.size(); ++i) {
    const Block& soon =
        i + ahead < loaded.size() && loaded[i + ahead] != nullptr ? *loaded[i + ahead] : zeros;
    const Block& block = loaded[i] != nullptr ? *loaded[i] : zeros;
    const Slots rows = program.loads[i];
#pragma GCC unroll 16
    for (std::size_t row = 0; row < tile_size; ++row) {
      __builtin_prefetch(&soon[row]);
      const Row& from = block[row];
      Row& to = slots[rows[row]];
      for (std::size_t lane = 0; lane < tile_size; lane += lanes)
        hn::Store(numbers.loaded(hn::Load(d, &from.lanes[lane])), d, &to.lanes[lane]);
    }
  }
  // Each addition is read a step early, since a processor may hold back loads until it knows where the stores
  // go.
  Addition coming{waste_slot, zero_slot, zero_slot};
  const auto add = [&](Addition next) {
    const Addition now = std::exchange(coming, next);
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < tile_size; lane += lanes)
      hn::Store(numbers.sum(hn::Load(d, &slots[now.a].lanes[lane]), hn::Load(d, &slots[now.b].lanes[lane])),
                d, &slots[now.to].lanes[lane]);
  };
  for (const Addition& addition : program.additions) add(addition);
  add(coming);
  Vector most = hn::Zero(d);
  for (std::size_t i = 0; i < stored.size(); ++i) {
    for (std::size_t row = 0; stored[i] != nullptr && row < tile_size; row += lanes) {
      for (std::size_t lane = 0; lane < tile_size; lane += lanes)
        most = store_square(slots, program.stores[i], row, lane, *stored[i], most);
    }
  }
  return hn::GetLane(hn::MaxOfLanes(d, most));
}

}  // namespace

std::uint32_t run_program_with(const AdditionProgram& program, Arithmetic arithmetic,
                               std::span<Block* const> loaded, std::span<Block* const> stored, Row* slots) {
  if (arithmetic.modulus != 0)
    return run_in(Residues{hn::Set(Tag(), arithmetic.modulus)}, program, loaded, stored, slots);
  const Floats::FloatTag d;
  return run_in(Floats{hn::Set(d, std::ldexp(1.0F, arithmetic.scale - 100)),
                       hn::Set(d, std::ldexp(1.0F, -arithmetic.scale))},
                program, loaded, stored, slots);
}

}  // namespace truce::halves::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truce::halves {

std::uint32_t run_program(const AdditionProgram& program, Arithmetic arithmetic,
                          std::span<Block* const> loaded, std::span<Block* const> stored, Row* slots) {
  return TRUCE_KERNEL(run_program_with)(program, arithmetic, loaded, stored, slots);
}

}  // namespace truce::halves
#endif
