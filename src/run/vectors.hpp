// Run-time dispatch of SIMD kernels. A kernel is an inner loop that the Highway library compiles once for
// each set of vector instructions. This file chooses the version to run. Highway could choose for itself, but
// that needs its shared library, whose version 1.0 spends 4 ms on calibrating a timer whenever a program
// starts.
#pragma once

namespace truce {

enum class Vectors { portable, avx2, avx512 };

/// The widest vector instructions that this processor has. Setting TRUCE_VECTORS in the environment to
/// `portable` or `avx2` caps the answer.
Vectors widest_vectors();

/// Whether it also has the AVX-512 instructions that pack lanes of 16 bits, and count their bits.
bool has_narrow_lanes();

/// Picks the widest version that the processor can run. Pass null for a version that was not compiled.
template <class Kernel>
Kernel choose_kernel(Kernel avx512, Kernel avx2, Kernel portable) {
  if (avx512 != nullptr && widest_vectors() >= Vectors::avx512) return avx512;
  return avx2 != nullptr && widest_vectors() >= Vectors::avx2 ? avx2 : portable;
}

}  // namespace truce

#define TRUCE_KERNEL(name)                                                                                 \
  truce::choose_kernel<decltype(&HWY_STATIC_DISPATCH(name))>(HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), \
                                                             &HWY_STATIC_DISPATCH(name))
