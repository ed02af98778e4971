// Counts the squares of a convex polygon, column by column, without visiting most of the columns.
#pragma once

#include <algorithm>

namespace truce::armies {

/// The sum of the positive values of a concave function, from `first` up to but not including `end`. It takes
/// a time that is logarithmic in the range for each bend.
template <class Function>
long sum_of_concave(const Function& function, long first, long end) {
  const long count = end - first;
  if (count <= 0) return 0;
  const long start = function(first);
  if (count == 1) return std::max(0L, start);
  const long last = function(end - 1);
  const bool is_linear = count == 2 || start + (function(first + 1) - start) * (count - 1) == last;
  if (is_linear && (start > 0) == (last > 0)) return start > 0 ? (start + last) * count / 2 : 0;
  return sum_of_concave(function, first, first + count / 2) +
         sum_of_concave(function, first + count / 2, end);
}

}  // namespace truce::armies
