// Ainley's pentagons: two armies of about 7n^2/48 queens (1977; see OEIS A250000, and docs/proofs.md).
#pragma once

#include <array>
#include <vector>

#include "model/board.hpp"

namespace truce::armies {

/// Every row, column and diagonal of a rectangle goes to one army, which stands where four of its lines meet.
/// It takes no account of holes or walls. The area must be under 2^61.
class Pentagons {
 public:
  explicit Pentagons(const Board& board);

  /// Of the smaller army, by an exact count.
  [[nodiscard]] long size() const { return sizes_with(edges_).first; }
  /// The board must be small.
  [[nodiscard]] std::vector<int> squares_of(int army) const;

 private:
  // The lines at which the owner changes: three columns, three diagonals, a row and an antidiagonal.
  using Edges = std::array<long, 8>;

  template <class Visit>
  void for_each_part(const Edges& edges, int army, Visit visit) const;
  [[nodiscard]] std::pair<long, long> sizes_with(const Edges& edges) const;
  [[nodiscard]] Edges climb(Edges edges) const;

  long rows_;
  long columns_;
  Edges edges_{};
};

}  // namespace truce::armies
