#include "run/vectors.hpp"

#include <cstdlib>
#include <string_view>

namespace truce {
namespace {

Vectors detect_vectors() {
#ifdef __x86_64__
  const char* setting = std::getenv("TRUCE_VECTORS");
  const std::string_view cap = setting != nullptr ? setting : "";
  const bool has_avx2 =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool has_avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512bw");
  if (has_avx2 && cap != "portable") return has_avx512 && cap != "avx2" ? Vectors::avx512 : Vectors::avx2;
#endif
  return Vectors::portable;
}

}  // namespace

Vectors widest_vectors() {
  static const Vectors widest = detect_vectors();
  return widest;
}

bool has_narrow_lanes() {
#ifdef __x86_64__
  return widest_vectors() == Vectors::avx512 && __builtin_cpu_supports("avx512vbmi2") &&
         __builtin_cpu_supports("avx512bitalg");
#else
  return false;
#endif
}

}  // namespace truce
