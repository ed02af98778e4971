// The search of queens_kernel.cpp in lanes of 16 bits, for processors that can pack those (AVX-512 with
// VBMI2).
//
// Once only 16 rows are left, so are only 16 columns, and those are numbered afresh. Diagonals are then no
// shifts. So a node holds the open squares of each later row, and a table gives those that a new piece
// attacks. For a tally by square, a node also holds the columns that it has taken, in four bits each.

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "base/sort_by.hpp"
#include "count/grid/queens_kernel.hpp"
#include "run/vectors.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace truce {

#ifdef __x86_64__
namespace {

template <bool KeepsPaths>
class NarrowStacks {
 public:
  NarrowStacks(const QueenTask& task, std::uint32_t columns, const Run& run, QueenTally* tally)
      : rows_(static_cast<int>(task.rows.size())), run_(run), tally_(tally) {
    std::vector<QueenRow> rows =
        task.rows;  // by the number that are left after each, so from the edges inwards
    sort_down_by(rows, [&](const QueenRow& row) {
      return std::abs(2 * row.row - task.rows[0].row - task.rows.back().row);
    });
    const auto narrowed = [&](std::uint64_t squares) {
      Lane bits = 0;
      for (squares &= columns; squares != 0; squares &= squares - 1)
        bits |= 1U << std::popcount(columns & ((squares & -squares) - 1));
      return bits;
    };
    for (std::uint32_t rest = columns, number = 0; rest != 0; rest &= rest - 1)
      board_columns_[number++] = std::countr_zero(rest);
    for (int row = 0; row < rows_; ++row) {
      board_rows_[row] = rows[row].row;
      stacks_[row].open = &room_[row * (row + 1) / 2 + row * path_lanes];
      first_[row] = narrowed(rows[row].allowed);
      for (int later = 0; later < row; ++later) {
        const int apart = rows[later].row - rows[row].row;
        int number = 0;
        for (std::uint32_t rest = columns; rest != 0; rest &= rest - 1) {
          const std::uint64_t square = rest & -rest;
          const auto shifted = [&](int by) { return by > 0 ? square << by : square >> -by; };
          attacked_[row][later][number++] = narrowed(square | (task.down_right ? shifted(apart) : 0) |
                                                     (task.down_left ? shifted(-apart) : 0));
        }
      }
    }
  }

  std::uint64_t count() {
    Stack& top = stacks_[rows_ - 1];
    for (int row = 0; row < rows_; ++row) top.open[row][0] = first_[row];
    for (int part = 0; part < path_lanes; ++part) top.open[rows_ + part][0] = 0;
    top.size = first_[rows_ - 1] != 0 ? 1 : 0;
    drain<narrow_rows - 1>();
    return total_;
  }

 private:
  using Lane = std::uint16_t;
  static constexpr std::size_t lanes = 32;
  static constexpr std::size_t batch = 512;
  static constexpr int path_lanes = KeepsPaths ? narrow_rows / 4 : 0;
  using Array = std::array<Lane, 2 * batch + 2 * lanes>;

  // The nodes that are about to fill one row. They have an array for that row, of its untried squares, and
  // one for each later row. Any arrays of the path come last.
  struct Stack {
    Array* open;
    std::size_t size = 0;
  };

  template <int Row>
  void drain() {
    work<Row>(1);
    if constexpr (Row > 1) drain<Row - 1>();
  }

  template <int Row>
  void work(std::size_t least) {
    constexpr std::uint32_t passes_between_polls = 1 << 14;
    while (stacks_[Row].size >= least) {
      if (++passes_ % passes_between_polls == 0) run_.poll();
      pass<Row>();
      if constexpr (Row > 1) work<Row - 1>(batch);
    }
  }

  // A child is dead if a later row has no open square, or a column that is left has none. A column that only
  // the next row can fill is its only choice.
  template <int Row>
  [[gnu::target("avx512bw,avx512vbmi2,avx512bitalg,bmi2")]] void pass() {
    Array* const own = stacks_[Row].open;
    Array* const below = stacks_[Row - 1].open;
    const __m512i one = _mm512_set1_epi16(1);
    const std::size_t end = stacks_[Row].size;
    std::size_t kept = end - std::min(end, batch);
    std::size_t made = stacks_[Row - 1].size;
    for (std::size_t i = kept; i < end; i += lanes) {
      const __mmask32 present = _bzhi_u32(~0U, std::min(end - i, lanes));
      const __m512i squares = _mm512_loadu_si512(&own[Row][i]);
      const __m512i less = _mm512_sub_epi16(squares, one);
      const __m512i column = _mm512_popcnt_epi16(_mm512_andnot_si512(squares, less));
      const __mmask32 goes_on = _mm512_mask_test_epi16_mask(present, squares, less);
      _mm512_storeu_si512(&own[Row][kept],
                          _mm512_maskz_compress_epi16(goes_on, _mm512_and_si512(squares, less)));
      __m512i children[Row];
      __m512i least = _mm512_set1_epi16(-1);
      __m512i fillable = _mm512_setzero_si512();
#pragma GCC unroll 16
      for (int later = 0; later < Row; ++later) {
        const __m512i open = _mm512_loadu_si512(&own[later][i]);
        _mm512_storeu_si512(&own[later][kept], _mm512_maskz_compress_epi16(goes_on, open));
        children[later] = _mm512_andnot_si512(
            _mm512_permutexvar_epi16(column, _mm512_load_si512(attacked_[Row][later].data())), open);
        least = _mm512_min_epu16(least, children[later]);
        if (later + 1 < Row) fillable = _mm512_or_si512(fillable, children[later]);
      }
      [[maybe_unused]] const std::size_t still = std::exchange(kept, kept + std::popcount(goes_on));
      const __m512i forced = _mm512_andnot_si512(fillable, children[Row - 1]);
      __mmask32 is_live = _mm512_mask_test_epi16_mask(present, least, least);
      is_live = _mm512_mask_testn_epi16_mask(is_live, forced, _mm512_sub_epi16(forced, one));
      is_live = _mm512_mask_cmpeq_epi16_mask(is_live, _mm512_popcnt_epi16(_mm512_or_si512(fillable, forced)),
                                             _mm512_set1_epi16(Row));
      children[Row - 1] =
          _mm512_mask_mov_epi16(children[Row - 1], _mm512_test_epi16_mask(forced, forced), forced);
#pragma GCC unroll 16
      for (int later = 0; Row > 1 && later < Row; ++later)
        _mm512_storeu_si512(&below[later][made], _mm512_maskz_compress_epi16(is_live, children[later]));
#pragma GCC unroll 4
      for (int part = 0; part < path_lanes; ++part) {
        __m512i path = _mm512_loadu_si512(&own[Row + 1 + part][i]);
        _mm512_storeu_si512(&own[Row + 1 + part][still], _mm512_maskz_compress_epi16(goes_on, path));
        if (part == Row / 4) path = _mm512_or_si512(path, _mm512_slli_epi16(column, Row % 4 * 4));
        if (Row == 1 && part == 0)
          path = _mm512_or_si512(path, _mm512_popcnt_epi16(_mm512_sub_epi16(children[0], one)));
        _mm512_storeu_si512(&below[Row + part][made], _mm512_maskz_compress_epi16(is_live, path));
      }
      made += std::popcount(is_live);
    }
    stacks_[Row].size = kept;
    if constexpr (Row > 1) stacks_[Row - 1].size = made;
    if constexpr (Row == 1) total_ += made;
    for (std::size_t i = 0; KeepsPaths && Row == 1 && i < made; ++i) {
      for (int row = 0; row < rows_; ++row)
        ++(*tally_)[board_rows_[row]][board_columns_[below[1 + row / 4][i] >> row % 4 * 4 & 15]];
    }
  }

  alignas(64) std::array<std::array<std::array<Lane, lanes>, narrow_rows>,
                         narrow_rows> attacked_{};  // by a row, in a later one, from each column
  std::array<Lane, narrow_rows> first_{};
  std::array<Stack, narrow_rows> stacks_{};
  std::unique_ptr<Array[]> room_ =
      std::make_unique_for_overwrite<Array[]>(narrow_rows * (narrow_rows + 1) / 2 + narrow_rows * path_lanes);
  std::array<int, narrow_rows> board_rows_{};
  std::array<int, narrow_rows> board_columns_{};
  int rows_;
  const Run& run_;
  QueenTally* tally_;
  std::uint32_t passes_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace
#endif

std::optional<std::uint64_t> count_narrow_rows([[maybe_unused]] const QueenTask& task,
                                               [[maybe_unused]] const Run& run,
                                               [[maybe_unused]] QueenTally* tally) {
#ifdef __x86_64__
  std::uint32_t columns = 0;
  for (const QueenRow& row : task.rows) columns |= row.allowed;
  if (has_narrow_lanes() && task.rows.size() >= 2 && task.rows.size() <= narrow_rows &&
      std::cmp_equal(std::popcount(columns), task.rows.size()))
    return tally != nullptr ? NarrowStacks<true>(task, columns, run, tally).count()
                            : NarrowStacks<false>(task, columns, run, tally).count();
#endif
  return std::nullopt;
}

}  // namespace truce
