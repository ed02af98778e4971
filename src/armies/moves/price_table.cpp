#include "armies/moves/price_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "armies/moves/row_kernel.hpp"
#include "run/threads.hpp"

namespace truce::armies {
namespace {

constexpr int beyond_price = 65535;

std::uint16_t capped(int price) {
  return static_cast<std::uint16_t>(std::min(price, beyond_price));
}

}  // namespace

Cost PriceTableByRows::cost_of(const MoveBoard& board, int size) {
  const double states = std::exp2(width_of(board) * std::min(board.reach(), 20));
  const auto lanes = static_cast<double>(size - size % prices_in_a_block + prices_in_a_block);
  return {3e-9 * states * board.rows * (lanes + size), states * (4 * lanes + 0.8 * board.rows * (size + 1))};
}

PriceTableByRows::PriceTableByRows(const MoveBoard& board, const MovePrices<int>& prices, int size,
                                   const Run& run)
    : board_(board),
      size_(size),
      width_(width_of(board)),
      blocks_(size / prices_in_a_block + 1),
      whole_(board.squares()),
      free_(board.rows),
      within_(board.rows, std::vector<int>(std::size_t{1} << width_)),
      tables_(board.rows) {
  for (const auto [down, across] : board.steps)
    spread_ = std::max(spread_, down == board.reach() ? std::abs(across) : 0);
  for (int square = 0; square < board.squares(); ++square)
    free_[square / board.columns] |= board.is_free[square] ? 1U << square % board.columns : 0;
  for (std::size_t i = 0; i < board.links.size(); ++i) {
    const auto [upper, lower, step] = board.links[i];
    const int price = whole_[lower][step] = std::reduce(prices[i].begin(), prices[i].end());
    const unsigned ends = 1U << upper % board.columns | 1U << lower % board.columns;
    for (unsigned filling = 0; board.steps[step].down == 0 && filling < 1U << width_; ++filling)
      within_[lower / board.columns][filling] += (filling & ends) != 0 ? price : 0;
  }
  const bool can_flip = board.keeps(MoveBoard::flips_rows);
  for (int row = 0; row < board.rows; ++row)
    most_from_.push_back(
        std::min(can_flip && 2 * row >= board.rows ? size / 2 : size, (board.rows - row) * board.columns));

  // For each state, the least price of the moves below it, by the number of pieces there.
  const std::size_t lanes = blocks_ * prices_in_a_block;
  const std::size_t states = states_at(board.reach());
  std::vector<std::uint16_t> below(states * lanes, beyond_price);
  std::vector<std::uint16_t> next(below.size());
  for (std::size_t state = 0; state < states; ++state) below[state * lanes] = 0;
  std::vector<std::vector<std::uint16_t>> scratch(run.threads(),
                                                  std::vector<std::uint16_t>(lanes << (width_ + spread_)));
  for (int row = board.rows - 1; row >= 0; --row, std::swap(below, next)) {
    tables_[row].resize(std::max(0, most_from(row) + 1 - fewest_from(row)) * states_at(row));
    in_parallel(run, states_at(row) >> width_, [&](std::size_t above, int worker) {
      std::vector<std::uint16_t>& own = scratch[worker];
      tick((lanes + size) << width_);
      take_row(row, above, &below[(above << width_) * lanes], own);
      pass_to_upper_row(row, own);
      for (std::size_t upper = 0; upper < std::size_t{1} << width_; ++upper)
        std::copy_n(&own[upper * lanes], lanes, &next[(upper * (states >> width_) + above) * lanes]);
    });
  }
}

void PriceTableByRows::add_moves(int row, int down, unsigned upper_filling, Linear& sum) const {
  for (int step = 0; step < std::ssize(board_.steps); ++step) {
    const int across = board_.steps[step].across;
    for (int column = std::max(0, across);
         board_.steps[step].down == down && column < board_.columns + std::min(0, across); ++column) {
      const int price = whole_[row * board_.columns + column][step];
      const auto is_paid = static_cast<int>(upper_filling >> (column - across) & 1);
      sum.constant += is_paid * price;
      sum.by_column[column] += (1 - is_paid) * price;
    }
  }
}

// Adds the row's pieces and its shorter moves to the prices below it, and files them. In `prices`, a filling
// is followed by `spread_` bits for the first squares of the upper row.
void PriceTableByRows::take_row(int row, std::size_t above, const std::uint16_t* below,
                                std::vector<std::uint16_t>& prices) {
  const std::size_t lanes = blocks_ * prices_in_a_block;
  const std::size_t count = std::size_t{1} << width_;
  Linear shorter;
  for (int down = 1; down < board_.reach(); ++down)
    add_moves(row, down, static_cast<unsigned>(above >> width_ * (down - 1) & (count - 1)), shorter);
  std::vector<int> paid{shorter.constant};
  for (int column = 0; column < width_; ++column) {
    for (std::size_t lower = 0; lower < std::size_t{1} << column; ++lower)
      paid.push_back(paid[lower] + shorter.by_column[column]);
  }
  std::ranges::fill(prices, beyond_price);
  for (unsigned filling = 0; filling < count; ++filling) {
    std::uint16_t* const own = &prices[(filling << spread_) * lanes];
    const int placed = std::popcount(filling);
    const int price = paid[filling] + within(row, filling);
    for (int pieces = placed, most = (filling & ~free_[row]) == 0 ? most_from(row) : -1; pieces <= most;
         ++pieces)
      own[pieces] = capped(below[filling * lanes + pieces - placed] + price);
    for (std::size_t copy = 1; copy < std::size_t{1} << spread_; ++copy)
      std::copy_n(own, lanes, own + copy * lanes);
  }
  for (int pieces = fewest_from(row); pieces <= most_from(row); ++pieces) {
    std::uint8_t* const filed =
        &tables_[row][(pieces - fewest_from(row)) * states_at(row) + (above << width_)];
    for (std::size_t filling = 0; filling < count; ++filling)
      filed[filling] = static_cast<std::uint8_t>(
          std::min(255, prices[(filling << spread_) * lanes + pieces] >> unit_bits));
  }
}

// Each square of the row in turn pays for its longest moves, and gives up its bit to the last square above
// that it can reach.
void PriceTableByRows::pass_to_upper_row(int row, std::vector<std::uint16_t>& prices) const {
  std::vector<std::uint16_t> if_empty;
  for (int column = 0; column < width_; ++column) {
    const std::size_t bit = std::size_t{1} << (column + spread_);
    if_empty.assign(bit, 0);
    int link = 0;
    int if_used = 0;
    for (int step = 0; column < board_.columns && step < std::ssize(board_.steps); ++step) {
      const int price =
          board_.steps[step].down == board_.reach() ? whole_[row * board_.columns + column][step] : 0;
      const int upper = column - board_.steps[step].across;
      if_used += price;
      link += upper == column + spread_ ? price : 0;
      for (std::size_t low = 0; price > 0 && low < bit; ++low)
        if_empty[low] = capped(if_empty[low] + static_cast<int>(low >> upper & 1) * price);
    }
    exchange_square(prices.data(), std::size_t{1} << (width_ + spread_), blocks_, bit, if_empty.data(),
                    capped(link), capped(if_used));
  }
}

}  // namespace truce::armies
