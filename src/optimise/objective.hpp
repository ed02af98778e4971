// The interface between a maximisation problem, whose answer is a largest size, and the loop in optimise.hpp.
#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "optimise/evidence.hpp"
#include "optimise/search_bounds.hpp"
#include "plan/portfolio.hpp"
#include "run/fingerprint.hpp"
#include "truce/result.hpp"

namespace truce {

/// An exact method's plan for deciding whether one size can be reached, with its estimated cost.
struct DecisionPlan {
  Cost cost;
  /// Returns squares that reach the size, or nothing if there are none. Throws Halt if the run stops first.
  std::function<std::optional<GroupSquares>(Run&)> decide;
  MethodNames method{};
  /// The same search, with proof logging, if the method supports that.
  std::optional<Evidence> evidence{};
  bool finds_the_best = false;  ///< no placement is better than one that it finds
};

using DecisionPlans = Portfolio::Offers<DecisionPlan>;

/// The only plan that is needed when the outcome is known already.
inline DecisionPlans settled(const MethodNames& method, const std::optional<GroupSquares>& outcome) {
  return {{Bid{}}, {DecisionPlan{{}, [outcome](Run&) { return outcome; }, method}}};
}

/// What the user wants of the search.
struct SearchOptions {
  std::string method{};  ///< if not empty, the only method to use
  std::uint64_t seed = 0;
  /// The search ends once the size is known to be below the first of these, or at least the second.
  long wanted_from = -1;
  long wanted_to = std::numeric_limits<long>::max();
  std::optional<long> given{};  ///< if it is set, the question is only whether this size fits
  std::function<void(const SearchBounds&)> on_bounds{};  ///< told of new bounds, unless they end the search
  bool is_the_answer = true;  ///< false for a step in other work, whose bounds are not saved
  /// Called with each plan before it runs. Returns true if it has itself ruled the size out, with evidence.
  std::function<bool(long size, const DecisionPlan&, Run&)> certifies{};
};

/// A problem in which a size is to be maximised. A placement reaches its own size and every smaller one. The
/// members that take a Run may throw Halt.
class Objective {
 public:
  Objective(int board_squares, SearchOptions wanted) : squares(board_squares), options(std::move(wanted)) {}
  Objective(const Objective&) = delete;
  Objective& operator=(const Objective&) = delete;
  virtual ~Objective() = default;

  const int squares;
  const SearchOptions options;
  Portfolio portfolio;  ///< of the exact methods

  /// Returns the name under which checkpoints and part files keep this problem's bounds.
  [[nodiscard]] virtual Fingerprint job() const = 0;
  /// Returns the size that these groups reach, or -1 if they reach none.
  [[nodiscard]] virtual long size_of(const GroupSquares& groups) const = 0;

  /// Returns the bounds to start from: a placement of no pieces, and an upper bound that is quick to find.
  [[nodiscard]] virtual SearchBounds first_bounds() const = 0;
  /// Applies whatever needs no search: constructions, theorems and matchings.
  virtual void start(SearchBounds& bounds, Run& run) = 0;

  /// Applies the bounds that have a closed form. It is called when the time is up, perhaps before `start`
  /// came to them, so it must take no longer than a few passes over the board.
  virtual void apply_closed_forms(SearchBounds& /*bounds*/, const Run& /*run*/) const {}

  /// `search` makes one round of local search, which changes a placement step by step in the hope of a larger
  /// one. It adds to `bounds.passes`, and is called only if `can_search` is true.
  [[nodiscard]] virtual bool can_search(const SearchBounds& bounds) const = 0;
  virtual void search(SearchBounds& bounds, Run& run) = 0;
  /// Until `search` has had this many seconds, it gets half of the work.
  [[nodiscard]] virtual double seconds_owed_to_search() const { return 0; }

  /// `relax` spends a short while on lowering the upper bound, by a method that can go on where it stopped.
  /// It is called only if `can_relax` is true.
  [[nodiscard]] virtual bool can_relax() const { return false; }
  virtual void relax(SearchBounds& /*bounds*/, Run& /*run*/) {}
  /// A guess at the seconds of `relax` that would close the bounds.
  [[nodiscard]] virtual double seconds_to_relax() const { return std::numeric_limits<double>::infinity(); }

  /// Adds to the bounds what the methods have learnt on their way. It is called after a stop too.
  virtual void collect(SearchBounds& /*bounds*/) {}

  /// About the seconds that `plans_for` takes. `search` and `relax` get a multiple of that first.
  [[nodiscard]] virtual double planning_seconds() const { return 0; }
  /// Returns the plans for deciding this size, which is above `bounds.lower`, from the exact methods that
  /// `may_use` allows. On a run for --double-check, they do their work in another order.
  [[nodiscard]] virtual DecisionPlans plans_for(const SearchBounds& bounds, long size,
                                                const MethodFilter& may_use, const Run& run) = 0;

  /// Whether ruling out a larger size first is worth it, whenever that is far cheaper than the next size.
  [[nodiscard]] virtual bool closes_from_above() const { return false; }

  /// Returns the best placement, by groups or armies, once the checker has accepted it, or else throws
  /// InternalError. `bounds` must hold a placement, which must reach `options.given` if that is set.
  [[nodiscard]] virtual Placement placement_of(const SearchBounds& bounds) const = 0;
  /// The least and the greatest value that the optimum may have. `bounds` must hold a placement.
  [[nodiscard]] virtual Bounds bounds_of(const SearchBounds& bounds) const;
  /// Describes the bounds in words, for the user.
  [[nodiscard]] virtual std::string words_for(const SearchBounds& bounds) const;
  /// The value of the objective that this size stands for.
  [[nodiscard]] virtual long value_at(long size) const { return size; }
  /// Tells whoever follows the run what is being done, and the bounds so far.
  void announce(const std::string& activity, const SearchBounds& bounds, Run& run) const;

  void offer(SearchBounds& bounds, Candidate candidate) const {
    const long size = size_of(candidate.groups);
    bounds.offer(size, std::move(candidate));
  }
};

}  // namespace truce
