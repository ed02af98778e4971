// A script, compiled to operations on the bits of a state.
//
// From its lowest bit, a state holds the attacks so far, the size of each group but the first, and a
// field for each live counter. The counter that is read for the last time soonest is highest. So the
// layout at a square depends only on its surroundings, and the steps of one row repeat in the next.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "sweep/script.hpp"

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

  std::vector<int> reads;        ///< shifts, in the old layout
  std::vector<Slide> slides;     ///< from the old layout to the new
  std::vector<Addition> writes;  ///< in the new layout
  int width = 0;                 ///< the bits of the new layout
  int attacks = 0;
  int weight = 0;
  int group = 0;
  int lane = 0;
  friend auto operator<=>(const Step&, const Step&) = default;
};

struct Program {
  static constexpr int most_bits = 512;

  std::vector<Step> steps;  ///< each distinct one once
  std::vector<int> order;   ///< the step for each choice
  int width = 0;            ///< of the widest state
  int counter_bits = 1;     ///< a counter with all of them set forbids its readers
  int first_counter = 0;    ///< the shift of the lowest counter
  BitField attacks;
  std::vector<BitField> sizes;  ///< of each group; the first has no bits
};

/// The number of live counters after each choice.
std::vector<int> live_counters(const Script& script);

/// Nothing if a state would have more than `most_bits`.
std::optional<Program> compile(const Script& script);
Program compile_or_halt(const Script& script);

}  // namespace truce::sweep
