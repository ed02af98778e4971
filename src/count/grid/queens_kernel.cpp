// The classic search goes row by row. Each node holds three masks, of the columns that are attacked
// vertically and along each diagonal, and the processor mispredicts a branch at nearly every node. This
// version avoids those branches by handling many nodes at once in vectors.
//
// Each row has a stack of nodes. A pass takes a batch of them, and places a piece on one untried square
// of each. Nodes with more squares to try are packed back onto the stack, and children that have a square
// to try are packed onto the next row's stack. A row gets a pass only when it has a full batch, or when
// the rows above it are finished. Packing costs more than arithmetic, so each child is first tested
// against every later row.

#include "count/grid/queens_kernel.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "run/vectors.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "count/grid/queens_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <bit>
#include <span>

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

class QueenStacks {
 public:
  QueenStacks(const QueenTask& task, const Run& run) : task_(task), pacer_(run) {
    for (const QueenRow& row : task.rows) must_fill_ |= row.allowed;
    if (std::cmp_greater(std::popcount(must_fill_), task.rows.size())) must_fill_ = 0;
  }

  std::uint64_t count() {
    for (std::size_t depth = 0; depth <= task_.rows.size(); ++depth) stacks_[depth].size = 0;
    Stack& top = stacks_[0];
    top.size = task_.rows[0].allowed != 0 ? 1 : 0;  // every node on a stack has a square to take
    top.columns[0] = top.rights[0] = top.lefts[0] = 0;
    top.squares[0] = task_.rows[0].allowed;
    for (std::size_t depth = 0; depth < task_.rows.size(); ++depth) work(depth, 1);
    return total_;
  }

 private:
  static constexpr std::size_t batch = 256;
  static constexpr std::size_t most_lanes = 16;
  using Tag = hn::CappedTag<std::uint32_t, most_lanes>;

  struct Stack {
    using Array = std::array<std::uint32_t, 2 * batch + 3 * most_lanes>;
    Array columns, rights, lefts, squares;
    std::size_t size;
  };

  // Works a row until its stack is shorter than `least`.
  void work(std::size_t depth, std::size_t least) {
    while (stacks_[depth].size >= least) {
      pacer_.tick();
      pass(depth);
      Stack& below = stacks_[depth + 1];
      if (depth + 1 == task_.rows.size()) {
        total_ += std::exchange(below.size, 0);
      } else if (below.size >= batch) {
        work(depth + 1, batch);
      }
    }
  }

  void pass(std::size_t depth) {
    const Tag d;
    Stack& stack = stacks_[depth];
    Stack& below = stacks_[depth + 1];
    const std::span<const QueenRow> later = std::span(task_.rows).subspan(depth + 1);
    const int gap = later.empty() ? 1 : later[0].row - task_.rows[depth].row;
    const auto rides_right = hn::Set(d, task_.down_right ? ~0U : 0);
    const auto rides_left = hn::Set(d, task_.down_left ? ~0U : 0);
    const auto zero = hn::Zero(d);

    const std::size_t end = stack.size;
    std::size_t kept = end - std::min(end, batch);
    std::size_t made = below.size;
    for (std::size_t i = kept; i < end; i += hn::Lanes(d)) {
      const auto columns = hn::LoadU(d, &stack.columns[i]);
      const auto rights = hn::LoadU(d, &stack.rights[i]);
      const auto lefts = hn::LoadU(d, &stack.lefts[i]);
      const auto squares = hn::LoadU(d, &stack.squares[i]);
      const auto present = hn::FirstN(d, std::min(end - i, most_lanes));
      const auto square = hn::And(squares, hn::Sub(zero, squares));
      const auto rest = hn::Xor(squares, square);
      kept += push(stack, kept, hn::And(present, hn::Ne(rest, zero)), columns, rights, lefts, rest);

      const auto new_columns = hn::Or(columns, square);
      const auto new_rights = hn::ShiftLeftSame(hn::OrAnd(rights, square, rides_right), gap);
      const auto new_lefts = hn::ShiftRightSame(hn::OrAnd(lefts, square, rides_left), gap);
      const auto open = later.empty() ? square : open_squares(later, new_columns, new_rights, new_lefts);
      made +=
          push(below, made, hn::And(present, hn::Ne(open, zero)), new_columns, new_rights, new_lefts, open);
    }
    stack.size = kept;
    below.size = made;
  }

  // The squares of the first of these rows that are worth taking. There are none if a later row has no open
  // square. A column that must be filled, and that no later row can fill, is the only choice.
  template <class V>
  [[nodiscard]] HWY_INLINE V open_squares(std::span<const QueenRow> rows, V columns, V rights,
                                          V lefts) const {
    const Tag d;
    const auto zero = hn::Zero(d);
    const auto open_in = [&](const QueenRow& row) {
      const auto shift = hn::Set(d, row.row - rows[0].row);
      return hn::AndNot(hn::Or(columns, hn::Or(hn::Shl(rights, shift), hn::Shr(lefts, shift))),
                        hn::Set(d, row.allowed));
    };
    const auto open = open_in(rows[0]);
    auto least = open;
    auto fillable = columns;
    for (const QueenRow& row : rows.subspan(1)) {
      const auto squares = open_in(row);
      least = hn::Min(least, squares);
      fillable = hn::Or(fillable, squares);
    }
    const auto forced = hn::AndNot(fillable, hn::Set(d, must_fill_));
    const auto is_single = hn::Eq(hn::And(forced, hn::Sub(forced, hn::Set(d, 1))), zero);
    const auto choices = hn::IfThenElse(hn::Eq(forced, zero), open, hn::And(open, forced));
    return hn::IfThenElseZero(hn::And(is_single, hn::Ne(least, zero)), choices);
  }

  // Packs the `live` nodes onto the stack from `at`, and returns their number. Highway's CompressStore would
  // do that, but it is many times slower on some processors, and so is its Compress below 16 lanes.
  template <class M, class V>
  static HWY_INLINE std::size_t push(Stack& stack, std::size_t at, M live, V columns, V rights, V lefts,
                                     V squares) {
    const Tag d;
    std::uint8_t bits[8];
    hn::StoreMaskBits(d, live, bits);
    const auto packed = [&](V vector) {
      if constexpr (hn::MaxLanes(Tag()) > 8) {
        return hn::Compress(vector, live);
      } else {
        return hn::TableLookupLanes(vector, hn::SetTableIndices(d, lanes_of[bits[0]].data()));
      }
    };
    hn::StoreU(packed(columns), d, &stack.columns[at]);
    hn::StoreU(packed(rights), d, &stack.rights[at]);
    hn::StoreU(packed(lefts), d, &stack.lefts[at]);
    hn::StoreU(packed(squares), d, &stack.squares[at]);
    return hn::CountTrue(d, live);
  }

  std::uint32_t must_fill_ = 0;  // every column, if there are only as many as rows
  const QueenTask& task_;
  Pacer pacer_;
  std::uint64_t total_ = 0;  // at most one for each cycle spent, so it cannot overflow
  std::unique_ptr<Stack[]> stacks_ = std::make_unique_for_overwrite<Stack[]>(task_.rows.size() + 1);
};

}  // namespace

std::uint64_t count_queen_rows_with(const QueenTask& task, const Run& run) {
  return task.rows.empty() ? 1 : QueenStacks(task, run).count();
}

}  // namespace truce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truce {

std::uint64_t count_queen_rows(const QueenTask& task, const Run& run) {
  return TRUCE_KERNEL(count_queen_rows_with)(task, run);
}

}  // namespace truce
#endif
