// The schedule of the split transfer-matrix sweep: what is added to what, worked out once for all primes.
//
// Each site is on the left or the right. A field of the state (pb/frontier_spec.hpp) belongs to a side if
// only that side's sites touch it, and otherwise to the separator. For each value of the separator, the
// counts form a dense matrix, of the left values that can go with it by the right ones. A pass takes a run of
// steps on one side. It does the same additions for every value of the other, idle side, so only the states
// of the working side and the separator are ever listed.
//
// The values of a side are grouped in tiles, and the matrices are cut into blocks of a tile by a tile. In a
// block that a pass reads, each row has one working value, and its lanes are the idle ones. The pass writes
// its blocks transposed, ready for the other side. A strip is all the blocks of one separator value that have
// the same tile in their lanes.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "pb/frontier_spec.hpp"

namespace truce::halves {

constexpr std::size_t tile_size = 16;
/// This limit keeps the growth of a count in one pass within the range of a float.
constexpr int most_steps_in_a_pass = 64;

/// The number of a row in a worker's own memory.
using Slot = std::uint32_t;
constexpr Slot zero_slot = 0;
constexpr Slot waste_slot = 1;  ///< takes the rows that nothing needs
using Slots = std::array<Slot, tile_size>;

struct Addition {
  Slot to, a, b;
  bool operator==(const Addition&) const = default;
};

/// A straight-line program that loads blocks, adds rows and stores blocks. Each idle tile runs the same one.
struct AdditionProgram {
  std::vector<Slots> loads;
  std::vector<Addition> additions;
  std::vector<Slots> stores;
  std::size_t slots = 2;
  bool operator==(const AdditionProgram&) const = default;
};

struct Pass {
  /// Some blocks of one separator value, which are consecutive in the loads or in the stores.
  struct Span {
    std::uint32_t first, count;
    bool operator==(const Span&) const = default;
  };
  /// Each pair is a separator value and either the strip that is read or the place written in each strip.
  struct Tile {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> reads, writes;
    bool operator==(const Tile&) const = default;
  };

  AdditionProgram program;
  std::vector<Span> load_spans, store_spans;  ///< by separator value; store i writes strip i
  std::vector<std::uint32_t> strip_lengths;   ///< for each separator value afterwards
  std::vector<Tile> tiles;
  std::size_t depth = 0;  ///< the longest chain of additions
  bool operator==(const Pass&) const = default;

  [[nodiscard]] double blocks_written() const;
};

/// Passes that are equal are stored once. Before the first and after the last, the table is one block, whose
/// first entry is the count. The schedule is empty if there is no solution.
using Schedule = std::vector<std::shared_ptr<const Pass>>;

/// The share of a state's bits, before this step, that the larger side and the separator have.
double listed_share(const pb::FrontierSpec& frontier, const std::vector<bool>& is_right, int step);

/// `is_right` has an entry for each step. The count is correct whatever those entries are.
Schedule schedule_of(const pb::FrontierSpec& frontier, const std::vector<bool>& is_right);

}  // namespace truce::halves
