// Round the point to its nearest corner. A sum of rows gives a violated cut if its slack at that corner is
// odd, and its loss is below 1. The loss is its slack at the point, plus the distance from the corner of each
// variable whose weight is odd. Gaussian elimination modulo 2 removes the variables that lose most first
// (Koster, Zymolka and Kutschka, 2009).

#include "ilp/zero_half.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"
#include "ilp/conflict_graph.hpp"

namespace truce::ilp {
namespace {

constexpr double most_loss = 0.9;
constexpr double negligible = 1e-6;

struct SumOfRows {
  std::vector<int> rows;
  std::vector<int> odd_variables{};  // by their ranks, which ascend as the distances fall
  double slack = 0;                  // no less than that of the sum
  bool is_odd = false;
};

std::vector<int> in_just_one(const std::vector<int>& a, const std::vector<int>& b) {
  std::vector<int> result;
  result.reserve(a.size() + b.size());
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(result));
  tick(20 + a.size() + b.size());
  return result;
}

}  // namespace

Constraint half_of_sum(std::span<const Constraint* const> rows, std::span<const double> point) {
  Constraint sum;
  std::map<int, long> multiples;  // of each variable
  for (const Constraint* row : rows) {
    tick(16 * row->terms.size());
    sum.degree += row->degree;
    for (const auto& [literal, weight] : row->terms) {
      multiples[pb::variable_of(literal)] += pb::value_of(literal) ? weight : -weight;
      sum.degree -= pb::value_of(literal) ? 0 : weight;
    }
  }
  for (const auto& [variable, multiple] : multiples) {
    const Literal literal = pb::literal_of(variable, multiple > 0);
    const long dropped = multiple % 2 != 0 && (point[variable] > 0.5) == (multiple > 0) ? 1 : 0;
    sum.degree += std::max(-multiple, 0L) - dropped;
    sum.terms.push_back({literal, (std::abs(multiple) - dropped + 1) / 2});
  }
  sum.degree = (sum.degree + 1) >> 1;
  return sum.simplified();
}

std::vector<std::vector<int>> zero_half_sums(std::span<const Constraint* const> rows,
                                             std::span<const double> point) {
  constexpr long heaviest_row = 1L << 40;  // so that no sum of rows overflows
  const auto distance_of = [&](int variable) { return std::min(point[variable], 1 - point[variable]); };
  std::vector<int> variables(point.size());
  std::iota(variables.begin(), variables.end(), 0);
  std::erase_if(variables, [&](int variable) { return distance_of(variable) < negligible; });
  sort_down_by(variables, distance_of);
  std::vector<int> rank_of(point.size(), -1);
  for (int rank = 0; rank < std::ssize(variables); ++rank) rank_of[variables[rank]] = rank;

  std::vector<SumOfRows> sums;
  std::vector<std::vector<int>> sums_with(variables.size());  // they may since have lost that variable
  for (int row = 0; row < std::ssize(rows); ++row) {
    tick(2 * rows[row]->terms.size());
    if (rows[row]->total() > heaviest_row) continue;
    SumOfRows sum{{row}, {}, -static_cast<double>(rows[row]->degree), rows[row]->degree % 2 != 0};
    for (const auto& [literal, weight] : rows[row]->terms) {
      sum.slack += static_cast<double>(weight) * value_at(literal, point);
      if (weight % 2 == 0) continue;
      sum.is_odd ^= (point[pb::variable_of(literal)] > 0.5) == pb::value_of(literal);
      if (rank_of[pb::variable_of(literal)] >= 0)
        sum.odd_variables.push_back(rank_of[pb::variable_of(literal)]);
    }
    if (sum.slack >= most_loss) continue;
    std::ranges::sort(sum.odd_variables);
    for (const int rank : sum.odd_variables) sums_with[rank].push_back(static_cast<int>(sums.size()));
    sums.push_back(std::move(sum));
  }

  std::set<std::vector<int>> found;
  const auto note_if_violated = [&](const SumOfRows& sum) {
    if (!sum.is_odd) return;
    double loss = sum.slack;
    for (auto rank = sum.odd_variables.begin(); loss < most_loss && rank != sum.odd_variables.end(); ++rank)
      loss += distance_of(variables[*rank]);
    if (loss < most_loss) found.insert(sum.rows);
  };
  std::ranges::for_each(sums, note_if_violated);
  const Budget work;
  const Ticks most_work = 1'000'000 + 10'000 * variables.size();
  for (int rank = 0; rank < std::ssize(variables) && work.used() < most_work; ++rank) {
    std::vector<int> having = std::move(sums_with[rank]);
    std::ranges::sort(having);
    having.erase(std::unique(having.begin(), having.end()), having.end());
    std::erase_if(having, [&](int i) { return !std::ranges::binary_search(sums[i].odd_variables, rank); });
    if (having.empty()) continue;
    const int pivot = std::ranges::min(having, {}, [&](int i) {
      return std::pair(std::max(sums[i].slack, negligible),
                       sums[i].rows.size() + sums[i].odd_variables.size());
    });
    for (const int i : having) {
      SumOfRows& sum = sums[i];
      if (i == pivot) continue;
      if ((sum.slack += sums[pivot].slack) >= most_loss) {
        sum.odd_variables.clear();
        continue;
      }
      sum.rows = in_just_one(sum.rows, sums[pivot].rows);
      sum.odd_variables = in_just_one(sum.odd_variables, sums[pivot].odd_variables);
      sum.is_odd ^= sums[pivot].is_odd;
      for (const int other : sums[pivot].odd_variables) {
        if (other > rank) sums_with[other].push_back(i);
      }
      note_if_violated(sum);
    }
    // The pivot alone has this variable now, so its distance counts as slack.
    std::erase(sums[pivot].odd_variables, rank);
    sums[pivot].slack += distance_of(variables[rank]);
  }
  return {found.begin(), found.end()};
}

}  // namespace truce::ilp
