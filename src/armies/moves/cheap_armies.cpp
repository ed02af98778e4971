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

// What the squares of one row see of an army: the steps that lead to it from each, and a bit for each that
// has any.
struct alignas(16) View {
  std::array<std::uint8_t, 14> steps;
  std::uint16_t attacked;

  friend View operator|(const View& a, const View& b) {
    using Words = std::array<std::uint64_t, 2>;
    const std::array both{std::bit_cast<Words>(a), std::bit_cast<Words>(b)};
    return std::bit_cast<View>(Words{both[0][0] | both[1][0], both[0][1] | both[1][1]});
  }
};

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
        for (int column = 0; column < board.columns; ++column)
          mirrored.back() |= (filling >> column & 1) << (board.columns - 1 - column);
        for (int down = -board.reach(); down <= board.reach(); ++down)
          views.push_back(view_of(filling, down));
      }
    }

    // What the squares of a row see of a filling that is this far below.
    [[nodiscard]] View view_of(unsigned filling, int down) const {
      View view{};
      for (int step = 0; step < std::ssize(board.steps); ++step) {
        for (int column = 0; board.steps[step].down == down && column < board.columns; ++column) {
          const int other = column + board.steps[step].across;
          if (other < 0 || (filling >> other & 1) == 0) continue;
          view.steps[column] |= 1 << step;
          view.attacked |= 1 << column;
        }
      }
      return view;
    }

    const MoveBoard& board;
    int limit;
    PriceTableByRows table;
    std::vector<std::uint16_t> shares;  // of each move, by its lower end, its step, and the steps that lead
                                        // from its ends to the army
    std::vector<unsigned> mirrored;
    std::vector<View> views;  // for each filling, from the rows within reach of it, the lowest first
  };

  RowSearch(const Shared& shared, const Start& start)
      : shared_(shared),
        board_(shared.board),
        reach_(board_.reach()),
        window_(3 * reach_ + 1),
        fillings_(board_.rows + reach_),
        views_((board_.rows + 1) * window_),
        candidates_(std::size_t{1} * board_.rows << MoveBoard::most_width),
        start_(start) {
    for (int row = 0; row < std::ssize(start.fillings); ++row) fill(row, start.fillings[row]);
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

  // The fillings begin with empty rows above the board.
  [[nodiscard]] int at(int row) const { return row + reach_; }

  // Returns the view from this row, which stands among those from the rows near it.
  const View* fill(int row, unsigned filling) {
    fillings_[at(row)] = filling;
    const View* const before = &views_[row * window_];
    View* const own = &views_[(row + 1) * window_ + 2 * reach_];
    const View* const added = &shared_.views[filling * (2 * reach_ + 1) + reach_];
    for (int i = -2 * reach_; i < -reach_; ++i) own[i] = before[2 * reach_ + i + 1];
    for (int i = -reach_; i < reach_; ++i) own[i] = before[2 * reach_ + i + 1] | added[-i];
    own[reach_] = added[-reach_];
    for (int i = -reach_; i <= 0; ++i) own[i].attacked &= ~fillings_[at(row + i)];
    return own;
  }

  [[nodiscard]] int shares_of(int row, const View* view) const {
    int sum = 0;
    const auto first = static_cast<int>(board_.steps.size() / 2);
    for (int step = 0; row >= 0 && step < first; ++step) {
      const auto [down, across] = board_.steps[first + step];
      const View& upper = view[-down];
      const std::uint16_t* const shares = &shared_.shares[(row * board_.columns * forward_steps + step) << 8];
      for (unsigned ends = view->attacked & (unsigned{upper.attacked} << 16 >> (16 - across)); ends != 0;
           ends &= ends - 1) {
        const int column = std::countr_zero(ends);
        sum += shares[column * forward_steps << 8 | view->steps[column] | upper.steps[column - across]];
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
      const View* const view = fill(row, filling);
      const int settled = shares_of(row - reach_, view - reach_);
      int open = 0;
      for (int up = reach_ - 1; up >= 0 && least + settled + open <= shared_.limit; --up)
        open += shares_of(row - up, view - up);
      if (least + settled + open <= shared_.limit) {
        const int now = paid + far + price_of(shorter, filling) + table.within(row, filling) + settled;
        if (now + open <= shared_.limit)
          search(row + 1, left - std::popcount(filling), now, open,
                 is_own_image && filling == shared_.mirrored[filling]);
      }
      if (found_.size() >= most_) return;
    }
  }

  const Shared& shared_;
  const MoveBoard& board_;
  const int reach_;
  const int window_;  // the rows from twice the reach above the last, to the reach below it
  std::vector<unsigned> fillings_;
  // For each number of rows filled, the views from the rows near the last. `attacked` has only empty squares.
  std::vector<View> views_;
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
                               Run& run) {
  constexpr std::size_t most_in_a_part = 60;
  constexpr std::size_t batches = 32;
  const RowSearch::Shared shared(board, prices, size, limit, run);
  const RowSearch::Start root{.left = size, .is_own_image = board.keeps(MoveBoard::flips_columns)};
  const std::vector<RowSearch::Start> parts =
      RowSearch(shared, root).extend_to(1, std::numeric_limits<std::size_t>::max());
  std::vector<Camp> camps;
  for (std::size_t batch = 0; batch < batches && camps.empty(); ++batch) {
    std::vector<std::vector<RowSearch::Start>> found((parts.size() + batches - 1 - batch) / batches);
    in_parallel(run, found.size(), [&](std::size_t i, int) {
      found[i] = RowSearch(shared, parts[i * batches + batch]).extend_to(board.rows, most_in_a_part);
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
