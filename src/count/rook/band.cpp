// Rook numbers (matrix.hpp) of a matrix whose entries lie in a band along the diagonal, by the sweep
// (engines/sweep/counter_spec.hpp). The state is the set of rows and columns that hold a rook and still have
// entries to come, so the cost is exponential only in the width of the band.

#include <algorithm>
#include <numeric>

#include "base/graph.hpp"
#include "count/rook/matrix.hpp"
#include "engines/sweep/counter_spec.hpp"

namespace truce::rook {
namespace {

// The rows in breadth-first order from a far end of the matrix. This finds a band even if the rows and
// columns have been shuffled.
std::vector<int> rows_along_band(const Matrix& matrix) {
  Graph lines = matrix.rows;  // the rows, and after them the columns
  for (auto& row : lines) {
    for (int& column : row) column += matrix.height();
  }
  for (auto& column : matrix.transposed().rows) lines.push_back(std::move(column));
  std::vector<int> order{0};
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<bool> seen(lines.size());
    order = breadth_first(lines, order.back(), seen);
  }
  std::erase_if(order, [&](int line) { return line >= matrix.height(); });
  return order;
}

sweep::CounterSpec spec_of(const Matrix& matrix, const std::vector<int>& order, const Wanted& wanted) {
  sweep::CounterSpec spec{{}, matrix.height() + matrix.columns, {}, {wanted.most}, true, wanted.modulus};
  for (const int row : order) {
    int lane = 0;
    for (const int column : matrix.rows[row]) {
      const int line = matrix.height() + column;
      spec.decisions.push_back({.reads = {row, line}, .writes = {{row, 1}, {line, 1}}, .lane = lane++});
    }
  }
  return spec;
}

}  // namespace

std::optional<Plan> plan_band(const Matrix& matrix, const Wanted& wanted) {
  constexpr int most_entries = 300'000;
  if (matrix.entries() > most_entries) return std::nullopt;
  std::vector<sweep::CounterSpec> specs;
  for (const Matrix& turned : {matrix, matrix.transposed()}) {
    std::vector<int> in_order(turned.height());
    std::iota(in_order.begin(), in_order.end(), 0);
    specs.push_back(spec_of(turned, in_order, wanted));
    specs.push_back(spec_of(turned, rows_along_band(turned), wanted));
  }
  sweep::CounterSpec& spec = *std::ranges::min_element(specs, {}, sweep::width_score);
  const std::optional<Cost> cost = sweep::cost_at_most(spec);
  if (!cost) return std::nullopt;
  return Plan{*cost, [spec = std::move(spec)](Run& run) { return sweep::count(spec, run); }};
}

}  // namespace truce::rook
