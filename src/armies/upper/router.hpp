// Schedules the work on the multicommodity flow bound of routing.hpp. That bound depends on the reach, which
// is the number of squares that each square sends to. The best reach differs by piece and size, so the router
// tries several at first, and keeps the one that comes nearest to ruling out a size.
#pragma once

#include <memory>
#include <vector>

#include "armies/upper/routing.hpp"
#include "run/run.hpp"

namespace truce::armies {

class Router {
 public:
  /// Keeps references to both.
  Router(const ArmyBoard& army_board, const Goal& goal) : army_board_(army_board), goal_(goal) {}

  /// Works for a short spell, or until the run stops. Returns an upper bound of at most `upper`.
  int improve(int lower, int upper, const Run& run);
  /// Whether more work is unlikely to help.
  [[nodiscard]] bool is_spent() const { return is_spent_; }
  /// Returns evidence that this size does not fit, if the rounds so far show it.
  [[nodiscard]] std::optional<Evidence> evidence_against(long size) const {
    return size > bound_ ? evidence_ : std::nullopt;
  }

 private:
  const ArmyBoard& army_board_;
  const Goal& goal_;
  std::vector<std::unique_ptr<Routing>> routings_;
  bool is_spent_ = false;
  int bound_ = 0;  // the latest upper bound that `improve` proved
  std::optional<Evidence> evidence_;
};

}  // namespace truce::armies
