// What the loop in optimise.hpp needs to know of a problem whose answer is a largest size.
#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "optimise/bracket.hpp"
#include "plan/choice.hpp"
#include "run/fingerprint.hpp"

namespace truce {

/// An exact method's offer to decide whether one size can be reached.
struct Attempt {
  Cost cost;
  /// Squares that reach the size, or nothing if there are none. Throws Halt if the run stops first.
  std::function<std::optional<GroupSquares>(Run&)> decide;
  MethodNames method{};
  bool writes_proof = false;
};

/// What the user wants of the search.
struct SearchOptions {
  std::string method{};  ///< one to use alone, unless empty
  std::uint64_t seed = 0;
  /// The search ends once the size is known to be below the first of these, or at least the second.
  int wanted_from = -1;
  int wanted_to = std::numeric_limits<int>::max();
  std::function<void(const Bracket&)> on_bounds{};  ///< called when they have changed, unless they have met
  bool is_the_answer = true;  ///< and not a step towards it, so that its bracket is kept in the run's ledger
};

/// A smaller size fits wherever a larger one does. The members that take a Run may throw Halt.
class Objective {
 public:
  Objective(int board_squares, SearchOptions wanted) : squares(board_squares), options(std::move(wanted)) {}
  Objective(const Objective&) = delete;
  Objective& operator=(const Objective&) = delete;
  virtual ~Objective() = default;

  const int squares;
  const SearchOptions options;

  /// Names this problem in a ledger.
  [[nodiscard]] virtual Fingerprint job() const = 0;
  /// The size that these reach, or -1.
  [[nodiscard]] virtual int size_of(const GroupSquares& groups) const = 0;

  /// Empty groups, and a bound that takes no time.
  [[nodiscard]] virtual Bracket first_bracket() const = 0;
  /// Applies whatever needs no search: constructions, theorems and matchings.
  virtual void start(Bracket& bracket, Run& run) = 0;

  /// A round of local search, which adds to the bracket's passes.
  [[nodiscard]] virtual bool can_search(const Bracket& bracket) const = 0;
  virtual void search(Bracket& bracket, Run& run) = 0;

  /// A round of work on an upper bound that no exact method can reach in time.
  [[nodiscard]] virtual bool can_relax() const { return false; }
  virtual void relax(Bracket& /*bracket*/, Run& /*run*/) {}

  /// The best offer of these exact methods on a size above the bracket's lower bound. For a second opinion
  /// they take their work in another order.
  [[nodiscard]] virtual std::optional<Attempt> attempt(const Bracket& bracket, int size,
                                                       const MethodFilter& may_use, const Run& run) = 0;

  void offer(Bracket& bracket, Candidate candidate) const {
    const int size = size_of(candidate.groups);
    bracket.offer(size, std::move(candidate));
  }
};

/// Tells whoever follows the run what is being done, and the bounds so far.
void announce(const std::string& activity, const Bracket& bracket, Run& run);

}  // namespace truce
