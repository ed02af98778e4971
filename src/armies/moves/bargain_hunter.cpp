#include "armies/moves/bargain_hunter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"
#include "plan/cost.hpp"

namespace truce::armies {

BargainHunter::BargainHunter(const MoveBoard& board, const MovePrices<double>& prices)
    : board_(board), arcs_(board.squares()), payments_(board.links.size()) {
  for (int square = 0; square < board.squares(); ++square) {
    if (board.is_free[square]) squares_.push_back(square);
  }
  for (int i = 0; i < std::ssize(board.links); ++i, tick(100)) {
    const auto [upper, lower, step] = board.links[i];
    arcs_[upper].push_back({lower, 1 << board.opposite(step), i});
    arcs_[lower].push_back({upper, 1 << step, i});
    for (unsigned seen = 1; seen < is_held; ++seen)
      payments_[i][seen] =
          payments_[i][seen & (seen - 1)] + static_cast<float>(prices[i][std::countr_zero(seen)]);
    payments_[i][is_held] = payments_[i][is_held - 1];
    mean_price_ += payments_[i][is_held] / static_cast<double>(board.links.size());
  }
}

Camp BargainHunter::any_block(int size, Random& random) const {
  const int centre = random.pick(board_.squares());
  const int shunned_colour = random.pick(8);
  const double aspect = std::exp(3.3 * (random.share() - 0.5));
  std::vector<double> distances;
  for (int square = 0, columns = board_.columns; square < board_.squares(); ++square) {
    distances.push_back(std::max<double>(aspect * std::abs(square / columns - centre / columns),
                                         std::abs(square % columns - centre % columns)) +
                        1.4 * random.share() +
                        ((square / columns + square % columns) % 2 == shunned_colour ? 99 : 0));
  }
  Camp camp = squares_;
  sort_by(camp, [&](int square) { return distances[square]; });
  camp.resize(size);
  return camp;
}

// Each step adds the cheapest square that is not tabu, and takes off the dearest.
Camp BargainHunter::without_shares(const Camp& start, Random& random) const {
  const auto size = static_cast<int>(start.size());
  std::vector<float> own(board_.squares());  // the price of the moves from a square to empty ones
  std::vector<std::uint8_t> is_used(own.size());
  std::vector<int> tabu_until(own.size());
  double paid = 0;
  const auto flip = [&](int square) {
    const float sign = (is_used[square] ^= 1) != 0 ? 1 : -1;
    paid += sign * own[square];
    for (const Arc& arc : arcs_[square]) own[arc.to] -= sign * payments_[arc.link][is_held];
  };
  for (const int square : squares_) {
    for (const Arc& arc : arcs_[square]) own[square] += payments_[arc.link][is_held];
  }
  std::ranges::for_each(start, flip);
  std::pair best(paid, start);
  for (int step = 1; step <= 4 * size + 40 && size < std::ssize(squares_); ++step, tick(squares_.size())) {
    for (const bool adds : {true, false}) {
      std::pair<double, int> chosen(countless, -1);
      for (std::size_t left = squares_.size(), i = random.pick(left); left-- > 0;
           i = i + 1 < squares_.size() ? i + 1 : 0) {
        const int square = squares_[i];
        const double change = (adds ? own[square] : -own[square]) + (tabu_until[square] > step ? 1e6 : 0);
        if ((is_used[square] == 0) == adds && change < chosen.first - 1e-4 * mean_price_)
          chosen = {change, square};
      }
      flip(chosen.second);
      tabu_until[chosen.second] = step + 1 + random.pick(adds ? size / 3 + 1 : 10);
    }
    if (paid > best.first - 1e-7) continue;
    best = {paid, {}};
    std::ranges::copy_if(squares_, std::back_inserter(best.second),
                         [&](int square) { return is_used[square] != 0; });
  }
  return best.second;
}

// A step moves a piece that has few friends near, mostly to a square that the army attacks.
Camp BargainHunter::with_shares(Camp camp, Random& random) const {
  std::vector<int> seen(board_.squares());  // the steps that lead to the army, and whether it stands there
  double paid = 0;
  const auto toggle = [&](int square, int bit) {
    const int before = std::exchange(seen[square], seen[square] ^ bit);
    const auto entry = [](int own, int other) {
      return own >= is_held ? is_held : own != 0 && other != 0 ? own | other : 0;
    };
    if ((before & seen[square] & is_held) != 0) return;
    for (const Arc& arc : arcs_[square]) {
      if (const int other = seen[arc.to]; other < is_held)
        paid += payments_[arc.link][entry(seen[square], other)] - payments_[arc.link][entry(before, other)];
    }
  };
  const auto flip = [&](int square) {
    toggle(square, is_held);
    for (const Arc& arc : arcs_[square]) toggle(arc.to, arc.back);
  };
  const auto friends = [&](int square) {
    return std::popcount(0U + seen[square]) / (1.0 + static_cast<double>(arcs_[square].size()));
  };
  std::ranges::for_each(camp, flip);
  std::pair best(paid, camp);
  const double hottest = mean_price_ * (0.15 + 0.5 * random.share());
  for (int step = 0, steps = 100 * static_cast<int>(camp.size()); step < steps; ++step, tick(150)) {
    int* piece = &camp[random.pick(camp.size())];
    if (int& other = camp[random.pick(camp.size())]; friends(other) < friends(*piece)) piece = &other;
    const std::vector<Arc>& near = arcs_[camp[random.pick(camp.size())]];
    int to = near.empty() ? *piece : near[random.pick(near.size())].to;
    if (seen[to] >= is_held || random.pick(4) == 0) to = squares_[random.pick(squares_.size())];
    if (seen[to] >= is_held || (seen[to] == 0 && random.pick(4) != 0)) continue;
    const double before = paid;
    for (const int square : {*piece, to}) flip(square);
    if (paid - before > -hottest * (1.05 - 1.0 * step / steps) * std::log(1 - random.share())) {
      for (const int square : {to, *piece}) flip(square);
      paid = before;
      continue;
    }
    *piece = to;
    if (paid < best.first - 1e-6) best = {paid, camp};
  }
  return best.second;
}

}  // namespace truce::armies
