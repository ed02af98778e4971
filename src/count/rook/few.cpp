// Rook numbers (matrix.hpp) for up to five rooks on a matrix of any size, by Moebius inversion.
//
// Label the rooks. "No two share a row" is the sum, over the partitions of the rooks into blocks, of "each
// block shares a row" times (-1)^(b-1) (b-1)! for each block of b. The same holds for columns. A pair of
// partitions is a bipartite graph, whose vertices are the blocks and whose edges are the rooks. Its term is
// the sum, over all the ways to give each vertex a line, of the product of the entries on the edges.
//
// A vertex with one neighbour is summed out at once. With five edges, what is left of a component is one
// vertex or a cycle of four, which takes two products of matrices.

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>

#include "base/flint.hpp"
#include "base/partitions.hpp"
#include "count/rook/matrix.hpp"

#include <flint/fmpz_mat.h>

namespace truce::rook {
namespace {

constexpr int most_few = 5;

using Edges =
    std::vector<std::vector<int>>;     // the number between each block of rows and each block of columns
using Factors = std::vector<Integer>;  // for each line

// The least of the graph's forms under all orders of its rows, with the columns sorted. It comes out
// transposed.
Edges canonical(Edges edges) {
  Edges best;
  std::ranges::sort(edges);
  do {
    Edges columns(edges[0].size());
    for (const std::vector<int>& row : edges) {
      for (std::size_t column = 0; column < row.size(); ++column) columns[column].push_back(row[column]);
    }
    std::ranges::sort(columns);
    if (best.empty() || columns < best) best = std::move(columns);
  } while (std::ranges::next_permutation(edges).found);
  return best;
}

class GraphSums {
 public:
  explicit GraphSums(const Matrix& matrix) : matrix_(matrix) {}

  // The graph is given by columns. Its vertices are numbered with the rows first.
  Integer of(const Edges& by_column) {
    const auto rows = static_cast<int>(by_column[0].size());
    std::vector<std::map<int, int>> near(rows + by_column.size());
    std::vector<Factors> factors;
    for (int vertex = 0; vertex < std::ssize(near); ++vertex) {
      factors.emplace_back(vertex < rows ? matrix_.height() : matrix_.columns, 1);
      for (int row = 0; vertex >= rows && row < rows; ++row) {
        if (const int edges = by_column[vertex - rows][row]; edges > 0)
          near[row][vertex] = near[vertex][row] = edges;
      }
    }
    const auto is_leaf = [](const std::map<int, int>& others) { return others.size() == 1; };
    for (auto leaf = near.begin(); (leaf = std::ranges::find_if(near, is_leaf)) != near.end();
         leaf->clear()) {
      const auto vertex = static_cast<int>(leaf - near.begin());
      const auto [other, edges] = *leaf->begin();
      const Factors& passed = passed_on(vertex < rows, edges, std::exchange(factors[vertex], {}));
      std::ranges::transform(factors[other], passed, factors[other].begin(),
                             [](const Integer& a, const Integer& b) { return Integer(a * b); });
      near[other].erase(vertex);
    }
    Integer product = 1;
    std::vector<int> cycle;
    for (int vertex = 0; vertex < std::ssize(near); ++vertex) {
      if (!near[vertex].empty()) cycle.push_back(vertex);
      if (near[vertex].empty() && !factors[vertex].empty())
        product *= std::accumulate(factors[vertex].begin(), factors[vertex].end(), Integer());
    }
    return cycle.empty() ? product : product * round_cycle(cycle, near, factors);
  }

 private:
  struct Dense : flint::Owned<fmpz_mat_struct, fmpz_mat_clear> {
    Dense(slong rows, slong columns) : Owned(fmpz_mat_init, rows, columns) {}
    fmpz* at(slong row, slong column) { return fmpz_mat_entry(operator->(), row, column); }
  };

  // Calls `visit(row, column, weight)`, with each entry's weight raised to a power.
  template <class Visit>
  void for_each_entry(int exponent, Visit visit) const {
    Integer weight = 1;
    for (int row = 0; row < matrix_.height(); ++row) {
      tick(10 * matrix_.rows[row].size());
      for (std::size_t i = 0; i < matrix_.rows[row].size(); ++i) {
        if (!matrix_.weights.empty())
          mpz_pow_ui(weight.get_mpz_t(), matrix_.weights[row][i].get_mpz_t(), exponent);
        visit(row, matrix_.rows[row][i], weight);
      }
    }
  }

  // What summing out a vertex leaves to its one neighbour.
  const Factors& passed_on(bool is_row, int edges, Factors own) {
    const auto [entry, is_new] =
        passed_.try_emplace({is_row, edges, std::move(own)}, is_row ? matrix_.columns : matrix_.height());
    const Factors& from = std::get<Factors>(entry->first);
    Factors& to = entry->second;
    if (is_new)
      for_each_entry(edges, [&](int row, int column, const Integer& weight) {
        mpz_addmul(to[is_row ? column : row].get_mpz_t(), from[is_row ? row : column].get_mpz_t(),
                   weight.get_mpz_t());
      });
    return to;
  }

  // The cycle has two rows and then two columns. Each row is summed out, which leaves a matrix on the pairs
  // of columns.
  Integer round_cycle(const std::vector<int>& cycle, std::vector<std::map<int, int>>& near,
                      const std::vector<Factors>& factors) const {
    assert(cycle.size() == 4);
    const int columns = matrix_.columns;
    std::array<Dense, 2> pairs{Dense(columns, columns), Dense(columns, columns)};
    for (const int side : {0, 1}) {
      Dense first(columns, matrix_.height());
      Dense second(matrix_.height(), columns);
      for_each_entry(near[cycle[side]][cycle[2]], [&](int row, int column, const Integer& weight) {
        fmpz_set_mpz(first.at(column, row), Integer(weight * factors[cycle[side]][row]).get_mpz_t());
      });
      for_each_entry(near[cycle[side]][cycle[3]], [&](int row, int column, const Integer& weight) {
        fmpz_set_mpz(second.at(row, column), weight.get_mpz_t());
      });
      tick(Ticks{1} * columns * columns * matrix_.height() / 4);
      fmpz_mat_mul(pairs[side], first, second);
    }
    Integer total;
    for (int a = 0; a < columns; ++a, tick(40 * Ticks{1} * columns)) {
      for (int b = 0; b < columns; ++b)
        total += factors[cycle[2]][a] * factors[cycle[3]][b] * flint::to_integer(pairs[0].at(a, b)) *
                 flint::to_integer(pairs[1].at(a, b));
    }
    return total;
  }

  const Matrix& matrix_;
  std::map<std::tuple<bool, int, Factors>, Factors> passed_;
};

Integer rook_number(int rooks, GraphSums& sums) {
  if (rooks == 0) return 1;
  const std::vector<std::pair<Partition, long>> partitions = set_partitions(rooks);
  std::map<Edges, long> terms;
  for (const auto& [rows, by_rows] : partitions) {
    for (const auto& [columns, by_columns] : partitions) {
      Edges edges(std::ranges::max(rows) + 1, std::vector<int>(std::ranges::max(columns) + 1));
      for (int rook = 0; rook < rooks; ++rook) ++edges[rows[rook]][columns[rook]];
      terms[canonical(std::move(edges))] += by_rows * by_columns;
    }
  }
  Integer total;
  for (const auto& [edges, times] : terms) total += times * sums.of(edges);
  return divide_exactly(total, factorial(rooks));
}

}  // namespace

std::optional<Plan> plan_few(const Matrix& matrix, const Wanted& wanted) {
  if (wanted.most > most_few || matrix.has_repeats()) return std::nullopt;
  const auto rooks = static_cast<double>(wanted.most);
  const double area = 1.0 * matrix.height() * matrix.columns;
  const double products = wanted.most < 4 ? 0 : wanted.most == 4 ? 2 : 10;
  const Cost cost{1e-6 * std::pow(7, rooks) + 3e-8 * std::exp2(rooks) * matrix.entries() +
                      products * area * (2e-7 + 1e-9 * matrix.columns),
                  products > 0 ? 100 * area : 0};
  return Plan{cost, [shared = std::make_shared<const Matrix>(matrix), wanted](Run&) {
                GraphSums sums(*shared);
                CountsBySize numbers(wanted.most + 1);
                for (long k = wanted.least; k <= wanted.most; ++k)
                  numbers[k] = rook_number(static_cast<int>(k), sums);
                return numbers;
              }};
}

}  // namespace truce::rook
