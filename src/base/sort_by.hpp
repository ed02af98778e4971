// Stable sorts by a number. Each key is worked out once, and the sort itself is compiled once.
#pragma once

#include <functional>
#include <type_traits>
#include <vector>

namespace truce {

/// Swapping each place in turn with the one that is listed for it sorts the keys, and keeps the order of
/// ties. The list is empty if they are in order already.
std::vector<std::size_t> swaps_to_sort(const std::vector<long>& keys, bool is_descending);
std::vector<std::size_t> swaps_to_sort(const std::vector<double>& keys, bool is_descending);

template <class Items, class Key>
void sort_by(Items& items, Key key, bool is_descending = false) {
  using Number = std::remove_cvref_t<decltype(std::invoke(key, items[0]))>;
  std::vector<std::conditional_t<std::is_floating_point_v<Number>, double, long>> keys(items.size());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = std::invoke(key, items[i]);
  const std::vector<std::size_t> swaps = swaps_to_sort(keys, is_descending);
  for (std::size_t i = 0; i < swaps.size(); ++i) {
    if (swaps[i] != i) std::swap(items[i], items[swaps[i]]);
  }
}

template <class Items, class Key>
void sort_down_by(Items& items, Key key) {
  sort_by(items, std::move(key), true);
}

}  // namespace truce
