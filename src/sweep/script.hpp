// The sweep's view of a problem: a sequence of things to take or leave, which meet only through
// counters. The state between two choices is the value of each counter that is yet to be read.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "count/method.hpp"

namespace truce::sweep {

struct Write {
  int counter = 0;
  int amount = 0;
};

/// Taking it makes `attacks` attacking pairs, and as many more as the counters that it reads hold.
struct Choice {
  std::vector<int> reads;
  std::vector<Write> writes;  ///< added when it is taken; `SiteGraph::exclusive` forbids the readers
  int attacks = 0;
  int weight = 1;  ///< the pieces that it places
  int group = 0;
  int lane = 0;  ///< its position across the sweep, such as the column in a sweep by rows
  int site = 0;  ///< what it stands for, which the sweep does not look at
};

struct Script {
  std::vector<Choice> choices;
  int counters = 0;
  AttackRange attacks{};
  std::vector<long> sizes;  ///< of each group: for the first, the most wanted; else exactly
  bool by_size = true;      ///< whether to tell apart the sizes of the first group
  std::optional<Integer> modulus{};
};

struct Estimate {
  Cost cost;
  Cost for_a_prime;   ///< of `count_in_residues`
  double states = 1;  ///< at the widest
};

/// Nothing if the state is too wide to hold.
std::optional<Estimate> estimate(const Script& script, const Run& run);

/// The same if every value of the counters occurs, which is quick to work out.
std::optional<Cost> cost_at_most(const Script& script);

/// The sum of 1.6^width over the choices: a quick way to compare two orders of the same choices.
double bulk(const Script& script);

/// The placements, by size or in one total.
Tally count(const Script& script, Run& run);

/// The same in a sweep for each of a few primes. That takes longer, but less memory, and it divides into
/// parts. No count may be above `bound`.
Tally count_in_residues(const Script& script, const Integer& bound, Run& run);

struct Prefix {
  Tally tally;
  std::size_t states = 0;
};

/// The same for the first `period` choices, the first 2 * `period`, and so on, for as long as
/// `observe` returns true.
void count_prefixes(const Script& script, std::size_t period, Run& run,
                    const std::function<bool(const Prefix&)>& observe);

}  // namespace truce::sweep
