#include "armies/bishops/price_kernel.hpp"

#include <algorithm>

#include "run/vectors.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "armies/bishops/price_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace truce::armies::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void lower_each_with(int* to, const int* from, long count, int price) {
  const hn::ScalableTag<int> d;
  const auto lanes = static_cast<long>(hn::Lanes(d));
  const auto added = hn::Set(d, price);
  for (; count % lanes != 0; --count) to[count - 1] = std::min(to[count - 1], from[count - 1] + price);
  for (long i = count - lanes; i >= 0; i -= lanes)
    hn::StoreU(hn::Min(hn::LoadU(d, to + i), hn::Add(hn::LoadU(d, from + i), added)), d, to + i);
}

}  // namespace truce::armies::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truce::armies {

void lower_each(int* to, const int* from, long count, int price) {
  TRUCE_KERNEL(lower_each_with)(to, from, count, price);
}

}  // namespace truce::armies
#endif
