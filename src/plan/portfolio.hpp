// The one way to choose among methods, and to get a second opinion.
//
// A method looks at a problem and, if it applies, makes an offer. An offer is any struct with a `Cost cost`,
// and a `MethodNames method` that is filled in here. The cheapest offer wins.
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
  const char* name;
  Method method;
};

template <class Table>
std::vector<std::string> names_in(const Table& table) {
  std::vector<std::string> names;
  for (const auto& row : table) {
    if (std::ranges::count(names, row.name) == 0) names.emplace_back(row.name);
  }
  return names;
}

/// Which methods may be asked, by name.
using MethodFilter = std::function<bool(std::string_view)>;

/// A filter that allows only the method that `--method` names, or every method if it names none.
inline MethodFilter only(const std::string& forced) {
  return [forced](std::string_view name) { return forced.empty() || name == forced; };
}

struct Criteria {
  MethodFilter may_use = only("");
  double cheap_enough = 0;                   ///< an offer this quick, in seconds, is taken at once
  std::map<std::string, double> overruns{};  ///< raised estimates, for the methods that ran too long
};

template <class Offer>
struct Choice {
  std::optional<Offer> best;
  std::optional<double> rival_seconds;  ///< of the next best that is within reach, if every method was asked
};

/// The figure by which offers are compared, the lowest being best. It is their seconds, with a penalty that
/// puts an offer that exceeds the memory limit behind any that is within reach. There is no penalty when the
/// work is divided among processes, since they must all choose alike whatever memory each has.
inline double rank_of(const Cost& cost, const Run& run) {
  const double excess = cost.bytes / run.memory_limit();
  return excess > 1 && !run.is_divided() ? std::max(cost.seconds, run.patience()) * excess : cost.seconds;
}

/// Asks the methods of the table in turn, and keeps the best offer. `ask(method, to_beat)` returns the
/// method's offer, if it makes one. `to_beat` is the `rank_of` the best offer so far, or infinite, and a
/// method that cannot do better may decline.
template <class Offer, class Table, class Ask>
Choice<Offer> choose(const Table& table, const Criteria& criteria, const Run& run, Ask ask) {
  double to_beat = std::numeric_limits<double>::infinity();
  Choice<Offer> choice{{}, to_beat};
  for (const auto& [name, method] : table) {
    if (to_beat <= criteria.cheap_enough) return {std::move(choice.best), std::nullopt};
    if (!criteria.may_use(name)) continue;
    run.poll();
    std::optional<Offer> offer = ask(method, to_beat);
    if (!offer) continue;
    offer->method = name;
    if (const auto overrun = criteria.overruns.find(name); overrun != criteria.overruns.end())
      offer->cost.seconds = std::max(offer->cost.seconds, overrun->second);
    if (!choice.best || rank_of(offer->cost, run) < to_beat) {
      to_beat = rank_of(offer->cost, run);
      std::swap(choice.best, offer);
    }
    if (offer && is_within_reach(offer->cost, run))
      choice.rival_seconds = std::min(*choice.rival_seconds, offer->cost.seconds);
  }
  return choice;
}

/// Chooses how to check an answer that the `doubted` methods gave. A different method is preferred, if it is
/// quick or not very much slower. Otherwise a doubted method runs again, on the problem rearranged.
/// `ask(may_use, is_again)` returns the best offer of the methods that `may_use` allows. `is_again` is true
/// when those are the doubted ones.
template <class Offer, class Ask>
std::optional<Offer> second_opinion(const MethodNames& doubted, Ask ask) {
  constexpr double quick_seconds = 10;
  constexpr double worth_of_another_method = 20;  // it may take this many times as long
  const MethodFilter is_doubted = [&](std::string_view name) { return doubted.has(name); };
  std::optional<Offer> other = ask(std::not_fn(is_doubted), false);
  if (other && other->cost.seconds < quick_seconds) return other;
  std::optional<Offer> same = ask(is_doubted, true);
  if (!same || (other && other->cost.seconds < worth_of_another_method * same->cost.seconds)) return other;
  same->method.mark_as_rearranged();
  return same;
}

}  // namespace truce
