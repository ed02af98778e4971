#include "enumerate/row_sampler.hpp"

#include <bit>

#include "base/ticks.hpp"
#include "model/attacks.hpp"

namespace truce {
namespace {

constexpr Ticks ticks_per_try = 10;

int nth_member(std::uint32_t set, std::uint64_t n) {
  for (; n > 0; --n) set &= set - 1;
  return std::countr_zero(set);
}

}  // namespace

bool RowSampler::applies(const PairProblem& problem) {
  const Board& board = problem.board;
  return problem.has_one_group() && problem.attacks.is_peace() && problem.symmetry.is_trivial() &&
         board.is_plane() && !board.has_walls() && board.fixed.empty() && problem.piece().rides(0, 1) &&
         problem.piece().rides(1, 0) && problem.total_size() == board.rows && board.rows <= board.columns &&
         board.columns <= longest_side;
}

RowSampler::RowSampler(const PairProblem& problem)
    : rows_(static_cast<int>(problem.board.rows)),
      columns_(static_cast<int>(problem.board.columns)),
      conflicts_(problem.board.size()) {
  constexpr std::size_t most_starts = 30'000;  // before the last row is added
  constexpr int probes = 3000;
  const Board& board = problem.board;
  for (int square = 0; square < board.size(); ++square) {
    if (board.at(square) != Terrain::free) continue;
    safe_[square / columns_] |= Columns{1} << square % columns_;
    for (const int other : conflicts_of(board, square, problem.piece(), problem.piece()))
      conflicts_[square][other / columns_] |= Columns{1} << other % columns_;
  }
  for (; first_rows_ < rows_ && count_ <= most_starts; ++first_rows_) {
    std::vector<std::uint8_t> longer;
    for (std::size_t i = 0; i < count_; ++i, tick(30)) {
      Choices choices = start(i);
      for (Columns free = free_in(first_rows_, choices); free != 0; free &= free - 1) {
        choices[first_rows_] = std::countr_zero(free);
        longer.insert(longer.end(), choices.begin(), choices.begin() + first_rows_ + 1);
      }
    }
    count_ = longer.size() / (first_rows_ + 1);
    starts_ = std::move(longer);
  }
  Random random(0);
  double chance = 0;
  for (int probe = 0; probe < probes && count_ > 0; ++probe) {
    Choices choices = start(random.below(count_));
    double share = 1;
    for (int row = first_rows_; row < rows_ && share > 0; ++row) {
      const Columns free = free_in(row, choices);
      share *= static_cast<double>(std::popcount(free)) / (columns_ - row);
      choices[row] = nth_member(free, random.pick(std::popcount(free)));
    }
    chance += share / probes;
  }
  seconds_ = seconds_in(ticks_per_try) / chance;
}

RowSampler::Choices RowSampler::start(std::size_t number) const {
  Choices choices{};
  for (int row = 0; row < first_rows_; ++row) choices[row] = starts_[number * first_rows_ + row];
  return choices;
}

RowSampler::Columns RowSampler::free_in(int row, const Choices& above) const {
  Columns free = safe_[row];
  for (int other = 0; other < row; ++other) free &= ~conflicts_[other * columns_ + above[other]][row];
  return free;
}

std::optional<Placement> RowSampler::draw(Random& random) const {
  constexpr double patience = 100;
  for (Ticks spent = 0, most = ticks_in(patience * seconds_); spent < most && count_ > 0;
       spent += ticks_per_try) {
    tick(ticks_per_try);
    Choices choices = start(random.below(count_));
    int row = first_rows_;
    for (; row < rows_; ++row) {
      const Columns free = free_in(row, choices);
      const std::uint64_t slot = random.below(columns_ - row);
      if (slot >= static_cast<std::uint64_t>(std::popcount(free))) break;
      choices[row] = nth_member(free, slot);
    }
    if (row < rows_) continue;
    Placement placement(1);
    for (row = 0; row < rows_; ++row) placement[0].push_back({row, choices[row]});
    return placement;
  }
  return std::nullopt;
}

}  // namespace truce
