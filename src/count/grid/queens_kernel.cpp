// The classic search goes row by row. Each node holds three masks, of the columns that are attacked
// vertically and along each diagonal, and the processor mispredicts a branch at nearly every node. This
// version avoids those branches by handling many nodes at once in vectors.
//
// Each row has a stack of nodes. A pass takes a batch of them, and places a piece on one untried square
// of each. Nodes with more squares to try are packed back onto the stack, and children that have a square
// to try are packed onto the next row's stack. A row gets a pass only when it has a full batch, or when
// the rows above it are finished. Packing costs more than arithmetic, so each child is first tested
// against every later row. The rows go from the centre outwards, which nearly halves the nodes.
//
// A board may have more diagonals of each slope than a lane has bits. Those that are left over are kept above
// a node's columns and its untried squares. That needs lanes of 64 bits only past a side of 21.
// For a tally by square, a node also holds its path: the column that it took in each row, in five bits.

#include "count/grid/queens_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>
#include <utility>

#include "base/sort_by.hpp"
#include "run/vectors.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "count/grid/queens_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace truce::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

// For each mask of eight bits, the positions of the bits that are set. They say which lanes
// of a vector to keep.
alignas(32) constexpr auto lanes_of = [] {
  std::array<std::array<std::int32_t, 8>, 256> table{};
  for (unsigned mask = 0; mask < table.size(); ++mask) {
    for (unsigned rest = mask, i = 0; rest != 0; rest &= rest - 1) table[mask][i++] = std::countr_zero(rest);
  }
  return table;
}();

template <class Lane, bool KeepsPaths>
class QueenStacks {
 public:
  QueenStacks(const QueenTask& task, int width, const Run& run, QueenTally* tally)
      : rides_{task.down_right, task.down_left},
        width_(width),
        excess_(std::max(0, task.rows.back().row + width - lane_bits)),
        run_(run),
        tally_(tally) {
    const int last = task.rows.back().row;
    std::vector<QueenRow> rows = task.rows;
    sort_by(rows, [&](const QueenRow& row) { return std::abs(2 * row.row - last - task.rows[0].row); });
    for (const auto& [row, allowed] : rows) {
      const int half = 2 * row <= last ? 0 : 1;
      const std::array first{last - row, row};
      Window& window = windows_[half].emplace_back();
      window.allowed.fill(allowed);
      window.in_high.fill(first[half] - excess_);
      window.in_low.fill(first[1 - half]);
      rows_.push_back({row, allowed, first, half, {windows_[0].size(), windows_[1].size()}});
      must_fill_ |= allowed;
    }
    if (std::cmp_greater(std::popcount(must_fill_), rows.size())) must_fill_ = 0;
    stacks_ = std::make_unique_for_overwrite<Stack[]>(rows.size());
  }

  std::uint64_t count() {
    for (std::size_t depth = 0; depth < rows_.size(); ++depth) stacks_[depth].size = 0;
    Stack& top = stacks_[0];
    top.size = rows_[0].allowed != 0 ? 1 : 0;  // every node on a stack has a square to take
    top.columns[0] = top.rights[0] = top.lefts[0] = 0;
    top.squares[0] = rows_[0].allowed;
    for (std::size_t depth = 0; depth < rows_.size(); ++depth) work(depth, 1);
    return total_;
  }

 private:
  static constexpr int lane_bits = 8 * sizeof(Lane);
  static constexpr std::size_t batch = 512;
  static constexpr std::size_t most_lanes = 64 / sizeof(Lane);
  using Tag = hn::CappedTag<Lane, most_lanes>;
  using V = hn::Vec<Tag>;
  static constexpr std::size_t lanes = hn::MaxLanes(Tag());
  static constexpr int column_bits = 5;
  static constexpr std::size_t rows_in_a_lane = lane_bits / column_bits;

  // The lanes of a path that this many rows fill.
  static constexpr std::size_t lanes_for(std::size_t rows) {
    return KeepsPaths ? (rows + rows_in_a_lane - 1) / rows_in_a_lane : 0;
  }
  static constexpr std::size_t path_lanes = lanes_for(1 << column_bits);

  struct Stack {
    using Array = std::array<Lane, 2 * batch + 3 * most_lanes>;
    Array columns, rights, lefts, squares;
    std::array<Array, path_lanes> path;
    std::size_t size;

    // Packs the `live` nodes onto it from `at`, and returns their number. Highway's CompressStore would do
    // that, but it is many times slower on some processors, and so is its Compress of 8 narrow lanes.
    HWY_INLINE std::size_t push(std::size_t at, hn::Mask<Tag> live, V its_columns, V its_rights, V its_lefts,
                                V its_squares, const V* its_path, std::size_t parts) {
      const Tag d;
      std::uint8_t bits[8];
      hn::StoreMaskBits(d, live, bits);
      const auto packed = [&](V vector) {
        if constexpr (lanes > 8 || lane_bits > 32) {
          return hn::Compress(vector, live);
        } else {
          return hn::TableLookupLanes(vector, hn::SetTableIndices(d, lanes_of[bits[0]].data()));
        }
      };
      hn::StoreU(packed(its_columns), d, &columns[at]);
      hn::StoreU(packed(its_rights), d, &rights[at]);
      hn::StoreU(packed(its_lefts), d, &lefts[at]);
      hn::StoreU(packed(its_squares), d, &squares[at]);
      for (std::size_t part = 0; part < parts; ++part)
        hn::StoreU(packed(its_path[part]), d, path[part].data() + at);
      return hn::CountTrue(d, live);
    }
  };

  struct Row {
    int number;
    Lane allowed;
    std::array<int, 2> first;          // the diagonal of column 0, in each slope
    int half;                          // 0 for the upper rows, which meet the last diagonals of slope 0
    std::array<std::size_t, 2> ended;  // the rows of each half, up to this one
  };

  // The attacked diagonals of one slope: the first that fit in a lane, and the last that do.
  struct Slope {
    V low, high;
  };

  // Where a row's squares are in `high` of the slope of its half, and in `low` of the other.
  struct alignas(64) Window {
    std::array<Lane, most_lanes> allowed, in_high, in_low;

    [[nodiscard]] HWY_INLINE V open(V columns, V high, V low) const {
      const Tag d;
      const V attacked =
          hn::Or(hn::Shr(high, hn::Load(d, in_high.data())), hn::Shr(low, hn::Load(d, in_low.data())));
      return hn::AndNot(hn::Or(columns, attacked), hn::Load(d, allowed.data()));
    }
  };

  // Makes passes over a row until its stack is shorter than `least`.
  void work(std::size_t depth, std::size_t least) {
    Stack& stack = stacks_[depth];
    while (depth + 1 == rows_.size() && stack.size > 0) finish(stack, --stack.size);
    while (stack.size >= least) {
      if (++passes_ % passes_between_polls == 0) run_.poll();
      rows_[depth + 1].half == 0 ? pass<0>(depth) : pass<1>(depth);
      if (stacks_[depth + 1].size >= batch) work(depth + 1, batch);
    }
  }

  // Counts the placements of a node of the last row.
  void finish(const Stack& stack, std::size_t node) {
    Lane squares = stack.squares[node] & on_board();
    const int ways = std::popcount(squares);
    total_ += ways;
    if constexpr (KeepsPaths) {
      for (; squares != 0; squares &= squares - 1)
        ++(*tally_)[rows_.back().number][std::countr_zero(squares)];
      for (std::size_t depth = 0; depth + 1 < rows_.size(); ++depth) {
        const Lane part = stack.path[depth / rows_in_a_lane][node];
        (*tally_)[rows_[depth].number]
                 [part >> depth % rows_in_a_lane * column_bits & ((1 << column_bits) - 1)] += ways;
      }
    }
  }

  [[nodiscard]] Lane on_board() const { return (Lane{1} << width_) - 1; }

  // `Half` is the half of the board in which the next row lies.
  template <int Half>
  void pass(std::size_t depth) {
    const Tag d;
    Stack& stack = stacks_[depth];
    Stack& below = stacks_[depth + 1];
    const Row row = rows_[depth];
    const std::span<const Window> same = std::span(windows_[Half]).subspan(row.ended[Half]);
    const std::span<const Window> other = std::span(windows_[1 - Half]).subspan(row.ended[1 - Half]);
    const V zero = hn::Zero(d);
    const V board = hn::Set(d, on_board());
    const V must_fill = hn::Set(d, must_fill_);
    const V down = hn::Set(d, excess_);
    const V up = hn::Set(d, excess_ > 0 ? lane_bits - width_ - excess_ : 0);
    const auto each_slope = [&](auto value) {
      return std::array{hn::Set(d, value(0)), hn::Set(d, value(1))};
    };
    const auto rides = each_slope([&](int slope) { return rides_[slope] ? ~Lane{0} : 0; });
    const auto first = each_slope([&](int slope) { return row.first[slope]; });
    const auto spill =
        each_slope([&](int slope) { return std::max(0, row.first[slope] + width_ - lane_bits); });
    const bool is_last_choice = !KeepsPaths && depth + 2 == rows_.size() && must_fill_ != 0;

    const std::size_t end = stack.size;
    std::size_t kept = end - std::min(end, batch);
    std::size_t made = below.size;
    // Children are packed a step late, when their tests have long finished, so that nothing waits for those.
    auto are_live = hn::FirstN(d, 0);
    V children[4] = {zero, zero, zero, zero};
    V path[path_lanes + 1] = {};
    V childs_path[path_lanes + 1] = {};
    const std::size_t parts = lanes_for(depth);
    const auto push_children = [&]() __attribute__((always_inline)) {
      made += is_last_choice ? hn::CountTrue(d, are_live)
                             : below.push(made, are_live, children[0], children[1], children[2], children[3],
                                          childs_path, lanes_for(depth + 1));
    };
    for (std::size_t i = kept; i < end; i += lanes) {
      const V columns = hn::LoadU(d, &stack.columns[i]);
      const V rights = hn::LoadU(d, &stack.rights[i]);
      const V lefts = hn::LoadU(d, &stack.lefts[i]);
      const V squares = hn::LoadU(d, &stack.squares[i]);
      const auto present = hn::FirstN(d, std::min(end - i, lanes));
      const V square = hn::And(squares, hn::Sub(zero, squares));
      const V rest = hn::Xor(squares, square);
      for (std::size_t part = 0; part < parts; ++part) path[part] = hn::LoadU(d, stack.path[part].data() + i);
      kept += stack.push(kept, hn::And(present, hn::Ne(hn::And(rest, board), zero)), columns, rights, lefts,
                         rest, path, parts);

      V excess[2];
      Slope slopes[2];
#pragma GCC unroll 2
      for (const int s : {0, 1}) {
        const V rider = hn::And(square, rides[s]);
        excess[s] = hn::AndNot(board, hn::Or(s == 0 ? squares : columns, hn::Shl(rider, spill[s])));
        slopes[s].low = hn::Or(s == 0 ? rights : lefts, hn::Shl(rider, first[s]));
        slopes[s].high = hn::Or(hn::Shr(slopes[s].low, down), hn::Shl(excess[s], up));
      }
      const V taken = hn::Or(hn::Or(columns, square), excess[1]);

      // A child is dead if a later row has no open square. A column that must be filled, and that no row
      // after the next can fill, is the next row's only choice.
      const V open = same[0].open(taken, slopes[Half].high, slopes[1 - Half].low);
      V least = open;
      V fillable = taken;
      const auto look_at = [&](std::span<const Window> windows, V high, V low) {
        for (const Window& window : windows) {
          const V later = window.open(taken, high, low);
          least = hn::Min(least, later);
          fillable = hn::Or(fillable, later);
        }
      };
      look_at(same.subspan(1), slopes[Half].high, slopes[1 - Half].low);
      look_at(other, slopes[1 - Half].high, slopes[Half].low);
      const V forced = hn::AndNot(fillable, must_fill);
      const V lesser = hn::Sub(forced, hn::Set(d, 1));
      const V choices = hn::And(
          open, hn::Or(forced,
                       hn::BitCast(d, hn::BroadcastSignBit(hn::BitCast(hn::RebindToSigned<Tag>(), lesser)))));
      push_children();
      are_live = hn::And(hn::And(present, hn::Eq(hn::And(forced, lesser), zero)),
                         hn::Ne(hn::Min(least, choices), zero));
      children[0] = taken;
      children[1] = slopes[0].low;
      children[2] = slopes[1].low;
      children[3] = hn::Or(choices, excess[0]);
      if constexpr (KeepsPaths) {
        const V column = hn::PopulationCount(hn::Sub(square, hn::Set(d, 1)));
        const std::size_t last = depth / rows_in_a_lane;
        for (std::size_t part = 0; part < last; ++part) childs_path[part] = path[part];
        childs_path[last] = hn::Or(
            path[last], hn::ShiftLeftSame(column, static_cast<int>(depth % rows_in_a_lane * column_bits)));
      }
    }
    push_children();
    stack.size = kept;
    total_ += is_last_choice ? made : 0;
    below.size = is_last_choice ? 0 : made;
  }

  std::vector<Row> rows_;
  std::array<std::vector<Window>, 2> windows_;  // of each half
  std::array<bool, 2> rides_;
  int width_;
  int excess_;          // the diagonals of a slope that a lane has no room for
  Lane must_fill_ = 0;  // every column, if there are only as many as rows
  // Passes count no ticks, since their number depends on the vector width. The caller counts the work.
  static constexpr std::uint32_t passes_between_polls = 1 << 14;
  std::uint32_t passes_ = 0;
  const Run& run_;
  QueenTally* tally_;
  std::uint64_t total_ = 0;  // at most a few for each cycle spent, so it cannot overflow
  std::unique_ptr<Stack[]> stacks_;
};

template <class Lane>
std::uint64_t count_in_lanes(const QueenTask& task, int width, const Run& run, QueenTally* tally) {
  return tally != nullptr ? QueenStacks<Lane, true>(task, width, run, tally).count()
                          : QueenStacks<Lane, false>(task, width, run, tally).count();
}

}  // namespace

std::uint64_t count_queen_rows_with(const QueenTask& task, const Run& run, QueenTally* tally) {
  if (task.rows.empty()) return 1;
  int width = 0;
  for (const QueenRow& row : task.rows)
    width = std::max(width, static_cast<int>(std::bit_width(row.allowed)));
  return width < 32 && 2 * width + task.rows.back().row <= 64
             ? count_in_lanes<std::uint32_t>(task, width, run, tally)
             : count_in_lanes<std::uint64_t>(task, width, run, tally);
}

}  // namespace truce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truce {

std::uint64_t count_queen_rows(const QueenTask& task, const Run& run, QueenTally* tally) {
  return TRUCE_KERNEL(count_queen_rows_with)(task, run, tally);
}

}  // namespace truce
#endif
