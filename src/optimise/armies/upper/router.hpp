// Spends time on the routing bound. How far the units should go differs by piece and size, so it tries
// several reaches at first, and keeps the one that comes nearest to a refutation.
#pragma once

#include <memory>
#include <vector>

#include "optimise/armies/upper/routing.hpp"
#include "run/run.hpp"

namespace truce::armies {

class Router {
 public:
  /// Keeps references to both.
  Router(const Arena& arena, const Goal& goal) : arena_(arena), goal_(goal) {}

  /// Works for a short spell, or until the run stops. Returns an upper bound of at most `upper`.
  int improve(int lower, int upper, const Run& run);
  /// Whether more work is unlikely to help.
  [[nodiscard]] bool is_spent() const { return is_spent_; }

 private:
  const Arena& arena_;
  const Goal& goal_;
  std::vector<std::unique_ptr<Routing>> routings_;
  bool is_spent_ = false;
};

}  // namespace truce::armies
