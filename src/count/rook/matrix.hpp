// Rook numbers of a matrix: the ways to choose k entries with no two in a row or a column.
#pragma once

#include <optional>
#include <vector>

#include "plan/method.hpp"

namespace truce::rook {

/// For each row, the columns of its entries, sorted. Rows and columns stand for lines of squares on a board,
/// and if two such lines cross twice, the column is listed twice.
struct Matrix {
  int columns = 0;
  std::vector<std::vector<int>> rows;
  /// Of each entry, or empty. A choice then counts as the product of its entries' weights. None is 0, and no
  /// column is listed twice.
  std::vector<std::vector<Integer>> weights{};

  [[nodiscard]] int height() const { return static_cast<int>(rows.size()); }
  [[nodiscard]] double entries() const;
  [[nodiscard]] bool has_repeats() const;
  /// Whether it is a plain set of entries, with no weights or repeats.
  [[nodiscard]] bool is_of_ones() const { return weights.empty() && !has_repeats(); }
  [[nodiscard]] Matrix transposed() const;
};

/// The rook numbers for k from `least` to `most` must be right. The others may be missing or wrong.
struct Wanted {
  long least = 0;
  long most = 0;
  std::optional<Integer> modulus;
};

/// The cheapest plan for the rook numbers, from k = 0. It splits the matrix into components.
Plan plan_matrix(const Matrix& matrix, const Wanted& wanted, const Run& run);

/// The rook numbers of boards that share no line, from a plan for each.
Plan plan_product(std::vector<Plan> factors, const Wanted& wanted);

/// The rook numbers of a Ferrers board, in which each row has all the columns of the row before. It is given
/// by the lengths of its rows.
Plan plan_ferrers(std::vector<long> lengths, const Wanted& wanted);

// Methods for a matrix of one component, with no more columns than rows. `plan_NAME` is defined in NAME.cpp.
std::optional<Plan> plan_band(const Matrix& matrix, const Wanted& wanted);
std::optional<Plan> plan_few(const Matrix& matrix, const Wanted& wanted);
std::optional<Plan> plan_subsets(const Matrix& matrix, const Run& run);
std::optional<Plan> plan_glynn(const Matrix& matrix, const Wanted& wanted);

}  // namespace truce::rook
