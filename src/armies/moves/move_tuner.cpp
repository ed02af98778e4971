#include "armies/moves/move_tuner.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "armies/moves/bargain_hunter.hpp"
#include "run/threads.hpp"

namespace truce::armies {
namespace {

constexpr double share_of_the_total = 0.9975;

MovePrices<int> orbits_of_parts(const MoveBoard& board) {
  std::vector<unsigned> turns{0, 1, 2, 3, 4, 5, 6, 7};
  std::erase_if(turns, [&](unsigned turn) { return !board.keeps(turn); });
  std::map<std::array<int, 3>, int> orbits;
  MovePrices<int> numbers;
  for (const MoveBoard::Link& link : board.links) {
    numbers.emplace_back().fill(-1);
    for (int step = 0; step < MoveBoard::most_steps; ++step) {
      if (!board.has_part(link, step)) continue;
      std::array least{link.upper, link.lower, step};
      for (const unsigned turn : turns) {
        const std::array ends{board.image(link.upper, turn), board.image(link.lower, turn)};
        least = std::min(least,
                         {std::ranges::min(ends), std::ranges::max(ends), board.image_of_step(step, turn)});
      }
      numbers.back()[step] = orbits.try_emplace(least, orbits.size()).first->second;
    }
  }
  return numbers;
}

std::vector<double> uses_of(const MovePrices<int>& numbers) {
  std::vector<double> uses;
  for (const auto& parts : numbers) {
    for (const int number : parts) {
      uses.resize(std::max<long>(std::ssize(uses), number + 1));
      if (number >= 0) ++uses[number];
    }
  }
  uses.resize(uses.size() + 2);
  return uses;
}

std::vector<long> charges_of(const std::vector<double>& uses) {
  std::vector<long> charges(2 * uses.size());
  const auto excess = static_cast<int>(uses.size()) - 1;
  for (int variable = 0; variable < excess; ++variable)
    charges[pb::literal_of(variable)] = std::lround(uses[variable]);
  charges[pb::literal_of(excess - 1, false)] = 1000;
  charges[pb::literal_of(excess)] = 30'000;
  return charges;
}

double product_of(const std::vector<double>& row, const std::vector<double>& point) {
  return std::inner_product(row.begin(), row.end(), point.begin(), 0.0);
}

}  // namespace

MoveTuner::MoveTuner(const MoveBoard& board, int armies, int size, const Run& run)
    : board_(board),
      armies_(armies),
      size_(size),
      run_(run),
      variable_of_(orbits_of_parts(board)),
      uses_(uses_of(variable_of_)),
      simplex_(charges_of(uses_)),
      point_(uses_.size(), 0.5 * armies / (1 + std::reduce(uses_.begin(), uses_.end()))),
      random_(run.is_second() ? 1 : 0) {
  Row row;
  for (const double uses : uses_) row.push_back(-uses);
  row.back() = 1;
  simplex_.add_row(row, -share_of_the_total * armies);
  point_.end()[-2] = 1;
}

double MoveTuner::total() const {
  return product_of(uses_, point_);
}

MovePrices<double> MoveTuner::prices_at(const Row& point) const {
  MovePrices<double> prices(variable_of_.size());
  for (std::size_t i = 0; i < prices.size(); ++i)
    std::ranges::transform(variable_of_[i], prices[i].begin(),
                           [&](int variable) { return variable < 0 ? 0 : point[variable]; });
  return prices;
}

MovePrices<int> MoveTuner::prices(int for_an_army) const {
  MovePrices<int> rounded;
  const double scale = 1.0 * for_an_army * armies_ / std::max(total(), 1e-9);
  for (const auto& parts : prices_at(point_)) {
    std::ranges::transform(parts, rounded.emplace_back().begin(), [&](double part) {
      return static_cast<int>(std::lround(std::min(part * scale, 1.0 * for_an_army / MoveBoard::most_steps)));
    });
  }
  return rounded;
}

MoveTuner::Row MoveTuner::payment_of(const Camp& camp, bool with_shares) const {
  constexpr int is_held = 1 << MoveBoard::most_steps;
  std::vector<int> seen(board_.squares());
  for (const int square : camp) {
    seen[square] |= is_held;
    for (int step = 0; with_shares && step < std::ssize(board_.steps); ++step) {
      if (const int from = board_.after(square, board_.opposite(step)); from >= 0) seen[from] |= 1 << step;
    }
  }
  Row row(uses_.size());
  for (std::size_t i = 0; i < board_.links.size(); ++i) {
    const int upper = seen[board_.links[i].upper];
    const int lower = seen[board_.links[i].lower];
    const int paid = (upper | lower) >= is_held ? is_held - 1 : upper != 0 && lower != 0 ? upper | lower : 0;
    for (int step = 0; paid >> step != 0; ++step) {
      if ((paid >> step & 1) != 0 && variable_of_[i][step] >= 0) ++row[variable_of_[i][step]];
    }
  }
  tick(4 * board_.links.size());
  return row;
}

bool MoveTuner::add_if_cheap(const Camp& camp, bool with_shares) {
  Row row = payment_of(camp, with_shares);
  row.end()[-2] = with_shares ? 0 : -1;
  const double least = with_shares ? 1 : 0;
  if (product_of(row, point_) > least - (with_shares ? 1e-3 : 2e-3)) return false;
  simplex_.add_row(row, least);
  camps_.push_back(camp);
  idle_.push_back(0);
  return true;
}

void MoveTuner::add(const std::vector<Camp>& camps) {
  constexpr std::size_t most = 400;
  for (std::size_t i = 0; i < camps.size(); i += 1 + camps.size() / most) add_if_cheap(camps[i], true);
  solve();
}

// Rows that have long been slack are dropped.
void MoveTuner::solve() {
  constexpr int patience = 25;
  simplex_.solve(1e30, std::numeric_limits<int>::max(), run_);
  std::ranges::transform(simplex_.point(), point_.begin(),
                         [](double value) { return value > 0 ? std::min(value, 1.0) : 0; });
  std::vector<int> dropped;
  std::size_t kept = 0;
  for (int i = 0; i < std::ssize(camps_); ++i) {
    const int idle = simplex_.is_slack(i + 1) ? idle_[i] + 1 : 0;
    if (idle > patience) {
      dropped.push_back(i + 1);
    } else {
      std::swap(camps_[kept], camps_[i]);
      idle_[kept++] = idle;
    }
  }
  camps_.resize(kept);
  idle_.resize(kept);
  if (!dropped.empty()) simplex_.remove_rows(dropped);
}

// The prices jump about from round to round, so armies are sought at a running mean of them while that finds
// any.
bool MoveTuner::tune() {
  constexpr int most_rounds = 400;
  Row trial = point_;
  for (int round = 0, quiet = 0; quiet < 4 && round < most_rounds; ++round) {
    std::ranges::transform(trial, point_, trial.begin(),
                           [&](double old, double now) { return std::lerp(old, now, quiet > 0 ? 1 : 0.4); });
    const BargainHunter hunter(board_, prices_at(trial));
    std::vector<const Camp*> tight;
    for (std::size_t i = 0; i < camps_.size(); ++i) {
      if (idle_[i] == 0) tight.push_back(&camps_[i]);
    }
    std::vector<std::array<Camp, 2>> found(24 + 90 * quiet);
    in_parallel(run_, found.size(), [&, seed = random_.next()](std::size_t i, int) {
      Random random(seed, i);
      const auto any_tight = [&] { return *tight[random.pick(tight.size())]; };
      found[i][0] = hunter.without_shares(
          i % 2 == 0 && !tight.empty() ? any_tight() : hunter.any_block(size_, random), random);
      found[i][1] = hunter.with_shares(i % 3 == 0 && !tight.empty() ? any_tight() : found[i][0], random);
    });
    ++quiet;
    std::set<Row> known;
    for (const std::array<Camp, 2>& camps : found) {
      for (const bool with_shares : {false, true}) {
        const Camp& camp = camps[with_shares ? 1 : 0];
        if (known.insert(payment_of(camp, with_shares)).second && add_if_cheap(camp, with_shares)) quiet = 0;
      }
    }
    solve();
    if (total() >= armies_ - 1e-3) return false;
  }
  return true;
}

}  // namespace truce::armies
