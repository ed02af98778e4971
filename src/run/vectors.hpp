// Choosing among the versions of a kernel that Highway compiled. Highway's own dispatch needs its shared
// library, whose version 1.0 spends 4 ms on calibrating a timer whenever a program starts.
#pragma once

namespace truce {

enum class Vectors { portable, avx2, avx512 };

/// The widest that this processor has, unless TRUCE_VECTORS in the environment is `portable` or `avx2`.
Vectors widest_vectors();

/// A version that was not compiled is null.
template <class Kernel>
Kernel choose_kernel(Kernel avx512, Kernel avx2, Kernel portable) {
  if (avx512 != nullptr && widest_vectors() >= Vectors::avx512) return avx512;
  return avx2 != nullptr && widest_vectors() >= Vectors::avx2 ? avx2 : portable;
}

}  // namespace truce

#define TRUCE_KERNEL(name)                                                                                 \
  truce::choose_kernel<decltype(&HWY_STATIC_DISPATCH(name))>(HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), \
                                                             &HWY_STATIC_DISPATCH(name))
