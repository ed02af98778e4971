// Rook numbers (matrix.hpp) of a matrix whose entries lie in a band along the diagonal, by the sweep
// (engines/sweep/counter_spec.hpp). The state is the set of rows and columns that hold a rook and still have
// entries to come, so the cost is exponential only in the width of the band. Weights need the general sweep
// (pb/frontier_dp.hpp).

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/graph.hpp"
#include "count/rook/matrix.hpp"
#include "engines/sweep/counter_spec.hpp"
#include "pb/frontier_dp.hpp"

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

// Where every line of one kind must have a rook, saying so leaves far fewer states.
std::optional<Plan> plan_weighted(const Matrix& matrix, const std::vector<int>& order, const Wanted& wanted) {
  pb::PbFormula formula;
  std::vector<std::vector<pb::Term>> lines(matrix.height() + matrix.columns);
  std::vector<pb::Term> rooks;
  std::vector<Integer> weights;
  Fingerprint job("weighted band", wanted.least, wanted.most, matrix.rows, order);
  for (const int row : order) {
    for (std::size_t i = 0; i < matrix.rows[row].size(); ++i) {
      rooks.push_back({pb::literal_of(static_cast<int>(rooks.size()))});
      lines[row].push_back(rooks.back());
      lines[matrix.height() + matrix.rows[row][i]].push_back(rooks.back());
      weights.push_back(matrix.weights[row][i]);
      job.add(weights.back().get_str());
    }
  }
  formula.sites.resize(rooks.size());
  for (int line = 0; line < std::ssize(lines); ++line)
    formula.require(lines[line],
                    {wanted.least == (line < matrix.height() ? matrix.height() : matrix.columns) ? 1 : 0, 1});
  std::vector<int> in_order(rooks.size());
  std::iota(in_order.begin(), in_order.end(), 0);
  std::optional<pb::FrontierSpec> frontier = pb::FrontierSpec::in_order(formula, std::move(in_order));
  if (!frontier) return std::nullopt;
  const bool is_full = wanted.least == std::min(matrix.height(), matrix.columns);
  const pb::FrontierDp sweep(std::make_shared<const pb::FrontierSpec>(std::move(*frontier)),
                             {is_full ? std::vector<pb::Term>() : rooks}, is_full ? 0 : wanted.most);
  const std::size_t widest = std::ranges::max(matrix.rows, {}, &std::vector<int>::size).size();
  const std::size_t bits =
      wanted.most * (bit_length(std::ranges::max(weights, {}, bit_length)) + std::bit_width(widest)) +
      (is_full ? 0 : matrix.height());
  return Plan{sweep.cost_to_count(bits), [=](Run& run) {
                CountsBySize counts = sweep.count(weights, bits, job, run);
                if (is_full) counts.insert(counts.begin(), wanted.least, 0);
                return counts;
              }};
}

}  // namespace

std::optional<Plan> plan_band(const Matrix& matrix, const Wanted& wanted) {
  constexpr int most_entries = 300'000;
  if (matrix.entries() > most_entries) return std::nullopt;
  std::vector<sweep::CounterSpec> specs;
  std::vector<std::pair<Matrix, std::vector<int>>> ways;
  for (const Matrix& turned : {matrix, matrix.transposed()}) {
    std::vector<int> in_order(turned.height());
    std::iota(in_order.begin(), in_order.end(), 0);
    for (const std::vector<int>& order : {in_order, rows_along_band(turned)}) {
      specs.push_back(spec_of(turned, order, wanted));
      ways.emplace_back(matrix.weights.empty() ? Matrix() : turned, order);
    }
  }
  sweep::CounterSpec& spec = *std::ranges::min_element(specs, {}, sweep::width_score);
  const auto& [turned, order] = ways[&spec - specs.data()];
  if (!matrix.weights.empty()) return plan_weighted(turned, order, wanted);
  const std::optional<Cost> cost = sweep::cost_at_most(spec);
  if (!cost) return std::nullopt;
  return Plan{*cost, [spec = std::move(spec)](Run& run) { return sweep::count(spec, run); }};
}

}  // namespace truce::rook
