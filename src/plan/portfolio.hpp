// An algorithm portfolio: the one way to choose among methods, to run them, and to get a second opinion.
//
// A method looks at a problem and, if it applies, makes an offer with an estimated cost. The cheapest offer
// is the leader. Estimates can be wrong in either direction, so a round has two stages:
//   1. Each offer whose estimate is only a guess gets a short trial. Together the trials take a small
//      share of the leader's estimate.
//   2. The leader runs with a budget of several times its estimate. If it spends that, its estimate is
//      raised, and the caller asks for offers again. Its finished parts (run/parts.hpp) carry over.
// Budgets are in ticks (base/ticks.hpp), so the outcome does not depend on the clock or on the threads.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plan/cost.hpp"
#include "plan/method_names.hpp"
#include "run/run.hpp"

namespace truce {

/// A row of a table of methods. A table lists first the methods that can make an offer most quickly.
template <class Method>
struct Named {
  const char* label;
  Method method;
};

/// A method's name in results is its label, except that "general-sweep" and the like drop the first word. So
/// the name "sweep" covers both the sweep for any rule and the one for attacking pairs.
std::string_view name_of_method(std::string_view label);

/// All that `--method` may be: the labels and the names.
template <class Table>
std::vector<std::string> names_in(const Table& table, std::vector<std::string> names = {}) {
  for (const auto& row : table) {
    for (const std::string_view name : {name_of_method(row.label), std::string_view(row.label)}) {
      if (std::ranges::count(names, name) == 0) names.emplace_back(name);
    }
  }
  return names;
}

/// Which methods may be asked, by label.
using MethodFilter = std::function<bool(std::string_view)>;

/// A filter that allows only what `--method` names, or every method if it names none.
MethodFilter only(const std::string& forced);

/// What the portfolio knows of an offer.
struct Bid {
  std::string_view label;
  Cost cost;
  bool is_hopeless = false;  ///< it is too costly to be the leader, but may still have a trial
};

/// One portfolio serves one problem, or a series of similar ones, and learns how wrong its estimates are. An
/// Offer is any struct with a `Cost cost`, and with a `MethodNames method` that is filled in here.
class Portfolio {
 public:
  /// Offers for one problem, the best first.
  template <class Offer>
  struct Offers {
    std::vector<Bid> bids;
    std::vector<Offer> offers;

    [[nodiscard]] bool empty() const { return offers.empty(); }
    [[nodiscard]] bool has_leader() const { return !empty() && !bids[0].is_hopeless; }
    [[nodiscard]] std::optional<Offer> best() const {
      return empty() ? std::nullopt : std::optional(offers[0]);
    }
  };

  struct Criteria {
    MethodFilter may_use = only("");
    double cheap_enough = 0;  ///< an offer of at most these seconds is taken without asking the other methods
    std::function<bool(const Bid&)> is_hopeless{};
  };

  /// Asks the methods of the table in turn. `ask(row, to_beat)` returns that method's offer, if it makes one.
  /// `to_beat` is the `rank_of` the best offer so far, or infinite, and a method that cannot do better may
  /// decline.
  template <class Offer, class Table, class Ask>
  Offers<Offer> gather(const Table& table, const Criteria& criteria, const Run& run, Ask ask) const {
    Offers<Offer> found;
    for (const auto& row : table) {
      const double to_beat =
          found.empty() ? std::numeric_limits<double>::infinity() : rank_of(found.bids[0].cost, run);
      if (to_beat <= criteria.cheap_enough) break;
      if (!criteria.may_use(row.label)) continue;
      run.poll();
      std::optional<Offer> offer = ask(row, to_beat);
      if (!offer) continue;
      offer->method = name_of_method(row.label);
      offer->cost.seconds *= correction_of(row.label);
      Bid bid{row.label, offer->cost};
      bid.is_hopeless = criteria.is_hopeless && criteria.is_hopeless(bid);
      const auto place = std::ranges::upper_bound(found.bids, bid, [&](const Bid& a, const Bid& b) {
        return std::pair(a.is_hopeless, rank_of(a.cost, run)) <
               std::pair(b.is_hopeless, rank_of(b.cost, run));
      });
      found.offers.insert(found.offers.begin() + (place - found.bids.begin()), std::move(*offer));
      found.bids.insert(place, bid);
    }
    return found;
  }

  /// Does the work of the bid at this index, under this run.
  using Work = std::function<void(std::size_t index, Run&)>;

  /// The first stage of a round. Returns the index of the bid that finished, if one did.
  std::optional<std::size_t> run_trials(const std::vector<Bid>& bids, const Run& run, const Work& work);
  /// The second stage, which does nothing if every bid is hopeless. Returns whether the leader finished.
  /// `outsider` is the seconds of any rival that is not among the bids.
  bool run_leader(const std::vector<Bid>& bids, Run& run, const Work& work,
                  double outsider = std::numeric_limits<double>::infinity());

 private:
  /// The figure by which offers are compared, the lowest being best. It is their seconds, with a penalty that
  /// puts an offer that exceeds the memory limit behind any that is within reach. There is no penalty when
  /// the work is divided among processes, since they must all choose alike whatever memory each has.
  static double rank_of(const Cost& cost, const Run& run);
  [[nodiscard]] double correction_of(std::string_view label) const;
  [[nodiscard]] double budget_of_leader(const std::vector<Bid>& bids) const;
  void correct(const Bid& bid, double seconds);

  std::map<std::string_view, double> corrections_;  // the factor on each method's estimates
};

/// Chooses how to check an answer that the `doubted` methods gave. A different method is preferred, if it is
/// quick or not very much slower. Otherwise a doubted method runs again, on the problem rearranged.
/// `ask(may_use, is_again)` returns the best offer of the methods that `may_use` allows. `is_again` is true
/// when those are the doubted ones.
template <class Offer, class Ask>
std::optional<Offer> second_opinion(const MethodNames& doubted, Ask ask) {
  constexpr double quick_seconds = 10;
  constexpr double worth_of_another_method = 20;  // it may take this many times as long
  const MethodFilter is_doubted = [&](std::string_view label) { return doubted.has(name_of_method(label)); };
  std::optional<Offer> other = ask(std::not_fn(is_doubted), false);
  if (other && other->cost.seconds < quick_seconds) return other;
  std::optional<Offer> same = ask(is_doubted, true);
  if (!same || (other && other->cost.seconds < worth_of_another_method * same->cost.seconds)) return other;
  same->method.mark_as_rearranged();
  return same;
}

}  // namespace truce
