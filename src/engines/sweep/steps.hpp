// The bit-packed states of a sweep. Each decision (counter_spec.hpp) compiles to one step on those bits.
//
// From its lowest bit, a state holds the attacks so far, the size of each group but the first, and a field
// for each live counter, which is one that has been written and is yet to be read. The sooner a counter's
// last reading comes, the higher its field lies. So the layout at a square depends only on its surroundings,
// and the steps of one row repeat in the next.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "engines/sweep/counter_spec.hpp"

namespace truce::sweep {

/// Some adjacent bits of a state.
struct BitField {
  int shift = 0;
  int bits = 0;
  friend auto operator<=>(const BitField&, const BitField&) = default;
};

struct Step {
  struct Slide {
    BitField from;
    int by = 0;
    friend auto operator<=>(const Slide&, const Slide&) = default;
  };
  struct Addition {
    int shift = 0;
    int amount = 0;
    friend auto operator<=>(const Addition&, const Addition&) = default;
  };

  std::vector<int> reads;        ///< where the counters that it reads lie in the old layout
  std::vector<Slide> slides;     ///< how fields move from the old layout to the new
  std::vector<Addition> writes;  ///< what taking the site adds to counters, in the new layout
  int width = 0;                 ///< the bits of the new layout
  int attacks = 0;
  int weight = 0;
  int group = 0;
  int lane = 0;
  friend auto operator<=>(const Step&, const Step&) = default;
};

struct CompiledSpec {
  static constexpr int most_bits = 512;

  std::vector<Step> steps;  ///< without repeats
  std::vector<int> order;   ///< the step for each decision
  int width = 0;            ///< of the widest state
  int counter_bits = 1;     ///< a counter with all its bits set forbids its readers
  int first_counter = 0;    ///< the shift of the lowest counter
  BitField attacks;
  std::vector<BitField> sizes;  ///< of each group; the first has no bits
};

/// The number of live counters after each decision.
std::vector<int> live_counters(const CounterSpec& spec);

/// Nothing if a state would have more than `most_bits`.
std::optional<CompiledSpec> compile(const CounterSpec& spec);
CompiledSpec compile_or_halt(const CounterSpec& spec);

}  // namespace truce::sweep
