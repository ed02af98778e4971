#include "armies/lower/floor_plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/ticks.hpp"

namespace truce::armies {
namespace {

// The armies in each strip, spread so that strips with more lie beside strips with fewer.
std::vector<int> dealt(long armies, long strips) {
  const auto before = [&](long strip) { return (2 * strip * armies + strips) / (2 * strips); };
  std::vector<int> counts;
  for (long strip = 0; strip < strips; ++strip)
    counts.push_back(static_cast<int>(before(strip + 1) - before(strip)));
  tick(strips);
  return counts;
}

Reach turned_if(bool is_turned, const Reach& reach) {
  return is_turned ? Reach{reach.across, reach.down, reach.both} : reach;
}

// For each unit of its depth, a point has two slanted sides in place of two units of seam and one of wall.
long price_of_a_point(const Reach& reach) {
  return 2 * (reach.both - reach.down) - reach.across;
}

// A point of the strip `wide`, which has one block more. It is on the block of this number, and its tip is on
// the wall before the block of the same number in the strip `narrow`.
template <class Number>
struct Tip {
  int wide;
  int narrow;
  int block;
  Number depth;
};

template <class Number>
std::vector<Tip<Number>> tips_of(const std::vector<int>& strips) {
  std::vector<Tip<Number>> tips;
  for (int upper = 0; upper + 1 < std::ssize(strips); ++upper) {
    if (strips[upper] == strips[upper + 1]) continue;
    const int wide = strips[upper] > strips[upper + 1] ? upper : upper + 1;
    for (int block = 1; block + 1 < strips[wide]; ++block)
      tips.push_back({wide, 2 * upper + 1 - wide, block, 0});
  }
  return tips;
}

// Where the seams and walls lie if all the blocks have the same area.
template <class Number>
class Walls {
 public:
  Walls(const Number& rows, const Number& columns, const std::vector<int>& strips,
        const std::vector<Tip<Number>>& tips)
      : columns_(columns), strips_(strips), tips_(tips) {
    const Number area = rows * columns / std::reduce(strips.begin(), strips.end());
    std::vector<std::vector<Number>> areas;  // of the rectangles, before the points are cut
    for (const int blocks : strips) areas.emplace_back(blocks, area);
    for (const Tip<Number>& tip : tips) {
      areas[tip.wide][tip.block] -= tip.depth * tip.depth;
      for (const int block : {tip.block - 1, tip.block})
        areas[tip.narrow][block] += tip.depth * tip.depth / 2;
    }
    for (const std::vector<Number>& own : areas) {
      const Number& height =
          heights_.emplace_back(std::accumulate(own.begin(), own.end(), Number(0)) / columns);
      std::vector<Number>& edges = edges_.emplace_back(1, 0);
      for (const Number& each : own) edges.push_back(edges.back() + each / height);
      tick(10 * own.size());
    }
  }

  [[nodiscard]] const Number& column_of(const Tip<Number>& tip) const {
    return edges_[tip.narrow][tip.block];
  }

  /// The deepest that a point can be. It must stay on its block, and leave room for one from the other side.
  [[nodiscard]] Number room_for(const Tip<Number>& tip) const {
    const int beyond = 2 * tip.narrow - tip.wide;
    const bool is_faced =
        beyond >= 0 && beyond < std::ssize(strips_) && strips_[beyond] > strips_[tip.narrow];
    return std::min<Number>({column_of(tip) - edges_[tip.wide][tip.block],
                             edges_[tip.wide][tip.block + 1] - column_of(tip),
                             heights_[tip.narrow] / (is_faced ? 2 : 1)});
  }

  [[nodiscard]] Number empty_squares(const Reach& reach) const {
    Number empty = columns_ * (reach.down * (std::ssize(strips_) - 1));
    for (std::size_t i = 0; i < strips_.size(); ++i) empty += heights_[i] * (reach.across * (strips_[i] - 1));
    for (const Tip<Number>& tip : tips_) empty += tip.depth * price_of_a_point(reach);
    return empty;
  }

 private:
  Number columns_;
  const std::vector<int>& strips_;
  const std::vector<Tip<Number>>& tips_;
  std::vector<Number> heights_;
  std::vector<std::vector<Number>> edges_;  // of the blocks of each strip
};

// Each point is as deep as the walls allow, and the walls move with the depths, so this seeks a fixed point.
std::vector<Tip<double>> deepest_tips(double rows, double columns, const std::vector<int>& strips,
                                      const Reach& reach) {
  constexpr int rounds = 60;
  if (price_of_a_point(reach) > 0) return {};
  std::vector<Tip<double>> tips = tips_of<double>(strips);
  for (int round = 0; round < rounds && !tips.empty(); ++round) {
    const Walls walls(rows, columns, strips, tips);
    for (Tip<double>& tip : tips) tip.depth = std::max(0.0, std::midpoint(tip.depth, walls.room_for(tip)));
  }
  return tips;
}

}  // namespace

// The strips are chosen as if there were no points.
FloorPlan FloorPlan::best_for(double rows, double columns, const Reach& reach, int armies) {
  std::tuple best(std::numeric_limits<double>::infinity(), false, 1L);
  for (const bool is_turned : {false, true}) {
    const auto [down, across, both] = turned_if(is_turned, reach);
    for (long strips = 1; strips <= armies; ++strips) {
      const long fewer = armies / strips;
      const long walls = strips * fewer * (fewer - 1) +
                         2 * fewer * (armies % strips);  // each once for each army in its strip
      const double empty = (is_turned ? rows : columns) * static_cast<double>(down * (strips - 1)) +
                           (is_turned ? columns : rows) * static_cast<double>(across * walls) / armies;
      best = std::min(best, {empty, is_turned, strips});
    }
  }
  FloorPlan plan{get<bool>(best), dealt(armies, get<long>(best))};
  if (plan.is_turned) std::swap(rows, columns);
  const Reach own = turned_if(plan.is_turned, reach);
  const std::vector<Tip<double>> tips = deepest_tips(rows, columns, plan.strips, own);
  const Walls walls(rows, columns, plan.strips, tips);
  plan.points.resize(plan.strips.size());
  for (const Tip<double>& tip : tips)
    plan.points[std::min(tip.wide, tip.narrow)].push_back(
        {walls.column_of(tip), tip.depth * (tip.narrow - tip.wide)});
  plan.empty_squares = walls.empty_squares(own);
  return plan;
}

// Floating point proposes the depths. They are made a little less, and everything else is exact.
Rational loss_of_blocks(const Reach& reach, int armies) {
  constexpr int scale = 10'000;
  const FloorPlan plan = FloorPlan::best_for(1, 1, reach, armies);
  const Reach own = turned_if(plan.is_turned, reach);
  std::vector<Tip<Rational>> tips;
  for (const auto& [wide, narrow, block, depth] : deepest_tips(1, 1, plan.strips, own))
    tips.push_back({wide, narrow, block, depth * (1 - 1e-6)});
  const Walls<Rational> walls(1, 1, plan.strips, tips);
  const auto has_room = [&](const Tip<Rational>& tip) { return tip.depth < walls.room_for(tip); };
  if (tips.empty() || !std::ranges::all_of(tips, has_room))
    return Walls<Rational>(1, 1, plan.strips, {}).empty_squares(own) / armies;
  return fraction(Integer(walls.empty_squares(own) * scale / armies) + 1, scale);
}

}  // namespace truce::armies
