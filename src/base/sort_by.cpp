#include "base/sort_by.hpp"

#include <algorithm>
#include <numeric>

namespace truce {
namespace {

template <class Number>
std::vector<std::size_t> swaps_for(const std::vector<Number>& keys, bool is_descending) {
  const auto is_before = [=](Number a, Number b) { return is_descending ? b < a : a < b; };
  if (std::ranges::is_sorted(keys, is_before)) return {};
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::size_t> item_at = order;
  std::vector<std::size_t> place_of = order;
  std::ranges::stable_sort(order, is_before, [&](std::size_t item) { return keys[item]; });
  for (std::size_t place = 0; place < order.size(); ++place) {
    const std::size_t from = order[place] = place_of[order[place]];
    item_at[from] = item_at[place];
    place_of[item_at[from]] = from;
  }
  return order;
}

}  // namespace

std::vector<std::size_t> swaps_to_sort(const std::vector<long>& keys, bool is_descending) {
  return swaps_for(keys, is_descending);
}

std::vector<std::size_t> swaps_to_sort(const std::vector<double>& keys, bool is_descending) {
  return swaps_for(keys, is_descending);
}

}  // namespace truce
