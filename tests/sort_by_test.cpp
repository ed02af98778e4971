// The sort by a key, held against the standard library's.

#include "base/sort_by.hpp"

#include "support.hpp"

namespace truce::test {
namespace {

TEST(SortBy, AgreesWithAStableSort) {
  for_all(200, [] {
    using Item = std::pair<long, int>;
    std::vector<Item> up(pick(0, 40));
    // Doubles could not tell these keys apart.
    for (int i = 0; i < std::ssize(up); ++i) up[i] = {(1L << 60) + pick(-3, 3), i};
    std::vector<Item> down = up;
    std::vector<Item> expected = up;
    sort_by(up, &Item::first);
    std::ranges::stable_sort(expected, {}, &Item::first);
    RC_ASSERT(up == expected);
    sort_down_by(down, [](const Item& item) { return static_cast<double>((1L << 60) - item.first) / 4; });
    RC_ASSERT(down == expected);
  });
}

}  // namespace
}  // namespace truce::test
