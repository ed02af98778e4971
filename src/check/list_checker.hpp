// Checks the many placements of one list.
#pragma once

#include "model/query.hpp"

namespace truce {

/// A plain piece attacks nothing that it would not attack on an empty board. So for pieces at peace it
/// remembers what the checker finds there, and passes a placement in which no piece stands on such a square.
/// Any other gets the whole check.
class ListChecker {
 public:
  /// Keeps a reference to the query.
  explicit ListChecker(const Query& query);

  /// Throws InternalError, which names the source, unless the query has this placement.
  void check(const Placement& placement, const std::string& source);

 private:
  using Squares = std::vector<std::uint64_t>;

  [[nodiscard]] bool is_plainly_peaceful(const Placement& placement);
  [[nodiscard]] Squares attacked_from(Square square, const Piece& piece) const;

  const Query& query_;
  std::vector<std::vector<Squares>>
      attacked_;  // by group and square, once it is needed; empty if there is no short cut
  Squares fixed_;
  Squares attacked_by_fixed_;
  Squares occupied_;
  Squares unsafe_;
};

}  // namespace truce
