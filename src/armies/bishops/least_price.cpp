// The lines are taken in an order in which a row meets just the columns before it.

#include "armies/bishops/least_price.hpp"

#include <algorithm>

#include "armies/bishops/half_outline.hpp"
#include "armies/bishops/price_kernel.hpp"
#include "base/ticks.hpp"

namespace truce::armies {
namespace {

// Lowers each price to that of a list, which may be the same one, shifted up by `gain` squares and `price`.
void lower_to(std::vector<int>& prices, const std::vector<int>& others, int gain, int price, int most,
              int too_high) {
  const auto affordable = std::ranges::lower_bound(others, too_high - price) - others.begin();
  if (affordable == 0) return;
  const auto end = static_cast<int>(std::min<long>(affordable + gain, most + 1));
  tick(20 + end / 16);
  if (std::ssize(prices) < end) prices.resize(end, too_high);
  lower_each(prices.data() + std::min(gain, end), others.data(), std::max(0, end - gain), price);
  for (int x = 0, least = others[0] + price; x < std::min(gain, end); ++x)
    prices[x] = std::min(prices[x], least);
}

}  // namespace

int PricedLines::column_length(int column) const {
  return static_cast<int>(row_lengths.end() - std::ranges::upper_bound(row_lengths, column));
}

long PricedLines::total() const {
  long total = 0;
  for (const int length : row_lengths) total += price_by_length[length];
  for (int column = 0; column_length(column) > 0; ++column) total += price_by_length[column_length(column)];
  return total;
}

std::vector<int> rows_of_colour(long side, int colour) {
  const HalfOutline half(side, colour);
  std::vector<int> lengths;
  for (long row = 0; row < half.rows(); ++row) lengths.push_back(static_cast<int>(half.row_length(row)));
  return lengths;
}

std::vector<int> rows_of_triangle(int side) {
  std::vector<int> lengths;
  for (int length = 1; length <= side; ++length) lengths.push_back(length);
  return lengths;
}

std::vector<int> least_prices(const PricedLines& lines, int most, int too_high,
                              std::vector<PriceTable>* history) {
  PriceTable table{{0}};
  for (const int length : lines.row_lengths) {
    if (history != nullptr) history->push_back(table);
    // The last column that the row meets is taken with it, while each list is in the cache.
    for (bool is_last = false; !is_last;) {
      const int columns = static_cast<int>(table.size()) - 1;
      is_last = columns + 1 >= length;
      if (columns < length) table.emplace_back();
      const int column_price = lines.price_by_length[lines.column_length(columns)];
      for (int c = static_cast<int>(table.size()) - 1; c > 0; --c) {
        if (columns < length) lower_to(table[c], table[c - 1], 0, column_price, most, too_high);
        if (is_last) lower_to(table[c], table[c], c, lines.price_by_length[length], most, too_high);
      }
    }
  }
  std::vector<int> least(most + 1, too_high);
  for (const std::vector<int>& prices : table) lower_to(least, prices, 0, 0, most, too_high);
  if (history != nullptr) history->push_back(std::move(table));
  return least;
}

}  // namespace truce::armies
