// Say that one vector beats another if it is no larger in any place. Once the vectors are sorted, a vector
// can be beaten only by an earlier one. An earlier one is never larger in the first place, so only the other
// places need to be compared.

#include "armies/exact/pareto.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace truce::armies {
namespace {

// For vectors of up to three numbers. `least[b]` is the least last number among the kept vectors whose last
// but one is at most b, so one look tells whether a new vector is beaten.
void by_staircase(std::vector<Wide>& vectors, WordLayout packing) {
  std::vector<int> least(1 << packing.bits, std::numeric_limits<int>::max());
  std::size_t kept = 0;
  for (const Wide vector : vectors) {
    const int last = packing.get(vector, packing.length - 1);
    auto step = least.begin() + packing.get(vector, packing.length - 2);
    if (*step <= last) continue;
    for (; step != least.end() && *step > last; ++step) *step = last;
    vectors[kept++] = vector;
  }
  vectors.resize(kept);
}

// For longer vectors. The kept ones are taken in blocks of 64. For each place and each value, a block has a
// word with a bit for each of its vectors that is at most that value in that place. A new vector is beaten if
// the words for its own numbers have a bit in common.
void by_bitsets(std::vector<Wide>& vectors, WordLayout packing) {
  const std::size_t values = std::size_t{1} << packing.bits;
  const std::size_t block = values * (packing.length - 1);
  std::vector<std::uint64_t> at_most;
  std::vector<std::size_t> offsets(packing.length - 1);
  std::size_t kept = 0;

  for (const Wide vector : vectors) {
    tick(16 + at_most.size() / values);
    for (int i = 1; i < packing.length; ++i) offsets[i - 1] = (i - 1) * values + packing.get(vector, i);
    std::uint64_t beaten = 0;
    for (std::size_t end = at_most.size(); end > 0 && beaten == 0; end -= block) {
      beaten = ~beaten;
      for (const std::size_t offset : offsets) beaten &= at_most[end - block + offset];
    }
    if (beaten != 0) continue;
    if (kept % 64 == 0) at_most.resize(at_most.size() + block);
    std::uint64_t* words = &at_most[at_most.size() - block];
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      for (std::size_t offset = offsets[i]; offset < (i + 1) * values; ++offset)
        words[offset] |= 1ULL << kept % 64;
    }
    vectors[kept++] = vector;
  }
  vectors.resize(kept);
}

}  // namespace

void keep_minimal(std::vector<Wide>& vectors, WordLayout packing) {
  assert(packing.length * packing.bits <= 128);
  if (vectors.size() < 2) return;
  std::ranges::stable_sort(vectors);  // they come in sorted runs, which a merge sort likes
  if (packing.length <= 3) return by_staircase(vectors, packing);
  by_bitsets(vectors, packing);
}

}  // namespace truce::armies
