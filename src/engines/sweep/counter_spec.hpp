// A script is the sweep's view of a problem: a sequence of choices, each of which is taken or left. Choices
// affect each other only through counters. Taking one adds to some counters, which later choices read to
// learn how many attacks they would make. So the state between two choices need hold only the counters that
// are yet to be read, the attacks so far, and the size of each group but the first.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "plan/method.hpp"

namespace truce::sweep {

struct Write {
  int counter = 0;
  int amount = 0;
};

/// Taking a choice makes `attacks` attacking pairs, plus the sum of the counters that it reads.
struct Choice {
  std::vector<int> reads;
  std::vector<Write> writes;  ///< added when it is taken; `SiteGraph::exclusive` forbids the readers
  int attacks = 0;
  int weight = 1;  ///< the pieces that it places
  int group = 0;
  int lane = 0;  ///< its position across the sweep, such as the column in a sweep by rows
  int site = 0;  ///< what it stands for, which the sweep does not look at
};

struct CounterSpec {
  std::vector<Choice> choices;
  int counters = 0;
  AttackRange attacks{};
  std::vector<long> sizes;  ///< the most pieces of the first group, and the exact number of each other
  bool by_size = true;      ///< whether to tell apart the sizes of the first group
  std::optional<Integer> modulus{};
};

struct Estimate {
  Cost cost;
  Cost for_a_prime;   ///< of `count_in_residues`
  double states = 1;  ///< at the widest
};

/// The likely cost of running the script, or nothing if a state has too many bits to hold.
std::optional<Estimate> estimate(const CounterSpec& spec, const Run& run);

/// The cost if every possible value of the counters occurs. It is quicker to work out than the estimate.
std::optional<Cost> cost_at_most(const CounterSpec& spec);

/// A quick measure for comparing two orders of the same choices. It is the sum over the choices of 1.6^w,
/// where w is the number of counters that the state then holds.
double width_score(const CounterSpec& spec);

/// The number of placements, for each size or in one total.
CountsBySize count(const CounterSpec& spec, Run& run);

/// The same counts, from one sweep modulo each of a few primes. That takes longer but needs less memory, and
/// the primes can be shared among processes. No count may be above `bound`.
CountsBySize count_in_residues(const CounterSpec& spec, const Integer& bound, Run& run);

struct Prefix {
  CountsBySize tally;
  std::size_t states = 0;
};

/// Gives `observe` the counts for the first `period` choices, then for the first 2 * `period`, and so on, for
/// as long as it returns true.
void count_prefixes(const CounterSpec& spec, std::size_t period, Run& run,
                    const std::function<bool(const Prefix&)>& observe);

}  // namespace truce::sweep
