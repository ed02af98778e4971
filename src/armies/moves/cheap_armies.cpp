// It fills the rows from the top. A filling is dropped if these pass the limit together: the prices of the
// moves that the army stands on so far, its shares so far of the moves between empty squares, and the table's
// least price for the rest. More pieces below can only raise a share. If the board has a mirror, the first
// row that differs from its image is the smaller of the two.

#include "armies/moves/cheap_armies.hpp"

#include <algorithm>
#include <bit>

#include "armies/moves/price_table.hpp"
#include "armies/moves/row_kernel.hpp"
#include "run/threads.hpp"

namespace truce::armies {
namespace {

class RowSearch {
 public:
  // An army's first rows.
  struct Start {
    std::vector<unsigned> fillings{};
    int left = 0;    // pieces
    int paid = 0;    // for the moves that it stands on, and the shares that no later row can change
    int shares = 0;  // the others, so far
    bool is_own_image = false;
  };

  // What the searches of all the threads read.
  struct Shared {
    Shared(const MoveBoard& on, const MovePrices<int>& prices, int size, int most_paid, const Run& run)
        : board(on),
          limit(most_paid),
          table(on, prices, size, run),
          shares(std::size_t{1} * on.squares() * forward_steps << 8) {
      const auto first_forward = static_cast<int>(board.steps.size() / 2);
      for (std::size_t i = 0; i < board.links.size(); ++i) {
        std::uint16_t* const own =
            &shares[(board.links[i].lower * forward_steps + board.links[i].step - first_forward) << 8];
        for (unsigned seen = 1; seen < 256; ++seen)
          own[seen] = own[seen & (seen - 1)] + prices[i][std::countr_zero(seen)];
      }
      for (unsigned filling = 0; filling < 1U << board.columns; ++filling) {
        mirrored.push_back(0);
        spread.push_back({});
        for (int column = 0; column < board.columns; ++column) {
          mirrored.back() |= (filling >> column & 1) << (board.columns - 1 - column);
          spread.back()[column] = filling >> column & 1;
        }
      }
    }

    const MoveBoard& board;
    int limit;
    PriceTableByRows table;
    std::vector<std::uint16_t> shares;  // of each move, by its lower end, its step, and the steps that lead
                                        // from its ends to the army
    std::vector<unsigned> mirrored;
    std::vector<std::array<std::uint8_t, 16>> spread;  // a byte for each bit
  };

  RowSearch(const Shared& shared, const Start& start)
      : shared_(shared),
        board_(shared.board),
        reach_(board_.reach()),
        all_((1U << board_.columns) - 1),
        fillings_(board_.rows + 3 * reach_),
        seen_(fillings_.size()),
        attacked_(fillings_.size()),
        candidates_(std::size_t{1} * board_.rows << MoveBoard::most_width),
        start_(start) {
    for (int row = 0; row < std::ssize(start.fillings); ++row) toggle(row, start.fillings[row]);
  }

  /// The ways to go on to this many rows, or the first `most` of them.
  std::vector<Start> extend_to(int rows, std::size_t most) && {
    std::tie(last_row_, most_) = std::tie(rows, most);
    search(static_cast<int>(start_.fillings.size()), start_.left, start_.paid, start_.shares,
           start_.is_own_image);
    return std::move(found_);
  }

 private:
  static constexpr int forward_steps = MoveBoard::most_steps / 2;
  using Linear = PriceTableByRows::Linear;

  // The lists by row begin with empty rows above the board.
  [[nodiscard]] int at(int row) const { return row + 2 * reach_; }
  [[nodiscard]] unsigned shifted(unsigned filling, int by) const {
    return (by > 0 ? filling << by : filling >> -by) & all_;
  }

  void toggle(int row, unsigned filling) {
    fillings_[at(row)] ^= filling;
    for (int step = 0; step < std::ssize(board_.steps); ++step) {
      using Words = std::array<std::uint64_t, 2>;
      const auto [down, across] = board_.steps[step];
      const auto bytes = std::bit_cast<Words>(shared_.spread[shifted(filling, -across)]);
      auto& seen = seen_[at(row - down)];
      const auto old = std::bit_cast<Words>(seen);
      seen = std::bit_cast<std::array<std::uint8_t, 16>>(
          Words{old[0] ^ bytes[0] << step, old[1] ^ bytes[1] << step});
    }
  }

  // Notes the empty squares of a row that the army attacks.
  void find_attacked(int row) {
    unsigned attacked = 0;
    for (const auto [down, across] : board_.steps) {
      if (row + down >= 0) attacked |= shifted(fillings_[at(row + down)], -across);
    }
    attacked_[at(row)] = attacked & ~fillings_[at(row)];
  }

  [[nodiscard]] int shares_of(int row) const {
    int sum = 0;
    const auto first = static_cast<int>(board_.steps.size() / 2);
    for (int step = 0; row >= 0 && step < first; ++step) {
      const auto [down, across] = board_.steps[first + step];
      for (unsigned ends = attacked_[at(row)] & shifted(attacked_[at(row - down)], across); ends != 0;
           ends &= ends - 1) {
        const int column = std::countr_zero(ends);
        sum += shared_.shares[((row * board_.columns + column) * forward_steps + step) << 8 |
                              seen_[at(row)][column] | seen_[at(row - down)][column - across]];
      }
    }
    return sum;
  }

  static int price_of(const Linear& linear, unsigned filling) {
    int price = linear.constant;
    for (; filling != 0; filling &= filling - 1) price += linear.by_column[std::countr_zero(filling)];
    return price;
  }

  // The fillings that the table allows, at its coarse prices.
  std::span<const std::uint16_t> candidates_for(int row, const std::uint8_t* ahead, const Linear& longest,
                                                int room) {
    constexpr int bits = PriceTableByRows::unit_bits;
    const auto sums_from = [&](int first, int columns, std::array<int, 64>& sums) {
      for (int column = 0; column < columns; ++column) {
        for (int lower = 0; lower < 1 << column; ++lower)
          sums[lower | 1 << column] = sums[lower] + longest.by_column[first + column];
      }
    };
    std::array<int, 64> low{};
    std::array<int, 64> high{};
    const int high_columns = PriceTableByRows::width_of(board_) - 6;
    sums_from(0, 6, low);
    sums_from(6, high_columns, high);
    std::array<std::uint8_t, 64> coarse{};
    for (int i = 0; i < 64; ++i) {
      coarse[i] = static_cast<std::uint8_t>(std::min(255, low[i] >> bits));
      high[i] = (room - longest.constant - high[i]) >> bits;
    }
    std::uint16_t* const found = &candidates_[std::size_t{1} * row << MoveBoard::most_width];
    return {found, list_within(ahead, coarse.data(), high.data(), std::size_t{1} << high_columns, found)};
  }

  void search(int row, int left, int paid, int shares, bool is_own_image) {
    if (row == last_row_) {
      const auto first = fillings_.begin() + at(0);
      if (row < board_.rows || left == 0)
        found_.push_back({{first, first + row}, left, paid, shares, is_own_image});
      return;
    }
    const PriceTableByRows& table = shared_.table;
    if (left > table.most_from(row)) return;
    Linear longest;
    Linear shorter;
    std::size_t above = 0;
    table.add_moves(row, reach_, fillings_[at(row - reach_)], longest);
    for (int down = reach_ - 1; down > 0; --down) {
      table.add_moves(row, down, fillings_[at(row - down)], shorter);
      above = above << PriceTableByRows::width_of(board_) | fillings_[at(row - down)];
    }
    const std::uint8_t* const ahead = table.fillings(row, left, above);
    const std::span<const std::uint16_t> candidates =
        candidates_for(row, ahead, longest, shared_.limit - paid - shares);
    tick(120 + 30 * candidates.size());
    for (const unsigned filling : candidates) {
      const int far = price_of(longest, filling);
      const int least = paid + far + (ahead[filling] << PriceTableByRows::unit_bits);
      if (least + shares > shared_.limit || (is_own_image && filling > shared_.mirrored[filling])) continue;
      toggle(row, filling);
      for (int upper = std::max(0, row - 2 * reach_); upper <= row; ++upper) find_attacked(upper);
      const int settled = shares_of(row - reach_);
      int open = 0;
      for (int lower = row - reach_ + 1; lower <= row && least + settled + open <= shared_.limit; ++lower)
        open += shares_of(lower);
      if (least + settled + open <= shared_.limit) {
        const int now = paid + far + price_of(shorter, filling) + table.within(row, filling) + settled;
        if (now + open <= shared_.limit)
          search(row + 1, left - std::popcount(filling), now, open,
                 is_own_image && filling == shared_.mirrored[filling]);
      }
      toggle(row, filling);
      if (found_.size() >= most_) return;
    }
  }

  const Shared& shared_;
  const MoveBoard& board_;
  const int reach_;
  const unsigned all_;
  std::vector<unsigned> fillings_;
  std::vector<std::array<std::uint8_t, 16>> seen_;  // the steps that lead from each square to the army
  std::vector<unsigned> attacked_;
  std::vector<std::uint16_t> candidates_;
  const Start& start_;
  int last_row_ = 0;
  std::size_t most_ = 0;
  std::vector<Start> found_;
};

}  // namespace

// The parts are the fillings of the first row. They go in batches, so that what is found does not depend on
// the threads.
std::vector<Camp> cheap_armies(const MoveBoard& board, const MovePrices<int>& prices, int size, int limit,
                               std::size_t most, Run& run) {
  constexpr std::size_t batches = 8;
  const RowSearch::Shared shared(board, prices, size, limit, run);
  const RowSearch::Start root{.left = size, .is_own_image = board.keeps(MoveBoard::flips_columns)};
  const std::vector<RowSearch::Start> parts =
      RowSearch(shared, root).extend_to(1, std::numeric_limits<std::size_t>::max());
  std::vector<Camp> camps;
  for (std::size_t batch = 0; batch < batches && camps.size() < most; ++batch) {
    std::vector<std::vector<RowSearch::Start>> found((parts.size() + batches - 1 - batch) / batches);
    in_parallel(run, found.size(), [&](std::size_t i, int) {
      found[i] = RowSearch(shared, parts[i * batches + batch]).extend_to(board.rows, 1 + most / 16);
    });
    for (const std::vector<RowSearch::Start>& of_a_part : found) {
      for (const RowSearch::Start& army : of_a_part) {
        Camp& camp = camps.emplace_back();
        for (int square = 0; square < board.squares(); ++square) {
          if ((army.fillings[square / board.columns] >> square % board.columns & 1) != 0)
            camp.push_back(square);
        }
      }
    }
    run.report(static_cast<double>(batch + 1) / batches);
  }
  return camps;
}

}  // namespace truce::armies
