// A replacement for operator new. The command and the Python module look at the memory limit before each
// large allocation, since polling cannot stop one that has begun. The library leaves operator new to the
// program that links it.

#include <cstdlib>
#include <new>

#include "base/ticks.hpp"

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

void* operator new(std::size_t bytes) {
  constexpr std::size_t large = 1 << 20;
  if (bytes >= large) truce::claim_memory(bytes);
  void* memory = std::malloc(bytes > 0 ? bytes : 1);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
  std::free(memory);
}

#endif
