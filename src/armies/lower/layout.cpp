#include "armies/lower/layout.hpp"

#include <algorithm>
#include <numeric>

#include "base/ticks.hpp"

namespace truce::armies {
namespace {

// The number of armies in each of this many strips.
std::vector<int> dealt(int armies, int strips) {
  std::vector<int> counts(strips);
  for (int army = 0; army < armies; ++army) ++counts[army % strips];
  return counts;
}

// The size of the armies if lines could be divided at will.
double ideal_size(const std::vector<int>& strips, double rows, double columns, double down, double across) {
  double rows_for_a_piece = 0;
  for (const int armies : strips)
    rows_for_a_piece += armies / std::max(1e-9, columns - across * (armies - 1));
  return (rows - down * static_cast<double>(strips.size() - 1)) / rows_for_a_piece;
}

}  // namespace

Layout::Layout(const Board& board, std::vector<Step> steps, bool is_turned)
    : is_turned_(is_turned),
      rows_(is_turned ? board.columns : board.rows),
      columns_(is_turned ? board.rows : board.columns),
      steps_(std::move(steps)) {
  for (Step& step : steps_) step = is_turned ? Step{step.across, step.down} : step;
}

// The strip's first row, and the number of its rows.
std::pair<long, long> Layout::rows_of(const Zone& zone) const {
  const long top = zone.strip_start / columns_;
  return {top, (zone.strip_end - 1) / columns_ + 1 - top};
}

bool Layout::is_in_camp(const Zone& zone, long row, long column) const {
  const auto [top, height] = rows_of(zone);
  const auto comes_before = [&, top = top, height = height](long r, long c, long place) {
    const long index = r * columns_ + c;
    return index < zone.strip_start || (index < zone.strip_end && c * height + r - top < place);
  };
  return comes_before(row, column, zone.end) && !comes_before(row, column, zone.start) &&
         std::ranges::none_of(steps_, [&](const Step& step) {
           const long r = row + step.down;
           const long c = column + step.across;
           return r >= 0 && r < rows_ && c >= 0 && c < columns_ && comes_before(r, c, zone.start);
         });
}

// The test of a square compares its row, and its rivals' rows, with only a few numbers, and likewise the
// columns. So the board falls into a few rectangles, in each of which all squares pass or all fail.
long Layout::pieces_in(const Zone& zone) const {
  const auto [top, height] = rows_of(zone);
  const auto cuts_near = [&](std::initializer_list<long> limits, long Step::*axis, long least, long most) {
    std::vector<long> cuts(limits);
    for (const long limit : limits) {
      for (const Step& step : steps_) cuts.push_back(limit - step.*axis);
    }
    for (long& cut : cuts) cut = std::clamp(cut, least, most);
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    return cuts;
  };
  const long left = zone.start / height;
  const long right = zone.end / height;
  const std::vector<long> rows = cuts_near({0, rows_, top, top + 1, top + height - 1, top + height,
                                            top + zone.start % height, top + zone.end % height},
                                           &Step::down, top, top + height);
  const std::vector<long> columns = cuts_near(
      {0, columns_, zone.strip_start % columns_, zone.strip_end % columns_, left, left + 1, right, right + 1},
      &Step::across, left, std::min(right + 1, columns_));
  tick(400 + rows.size() * columns.size() * steps_.size());
  long pieces = 0;
  for (std::size_t r = 1; r < rows.size(); ++r) {
    for (std::size_t c = 1; c < columns.size(); ++c) {
      if (is_in_camp(zone, rows[r - 1], columns[c - 1]))
        pieces += (rows[r] - rows[r - 1]) * (columns[c] - columns[c - 1]);
    }
  }
  return pieces;
}

// Cuts a strip into the shortest zones that hold this size, and returns the pieces that those lack. A zone
// that grows by what it lacks never grows too far.
long Layout::fill_strip(Zone zone, int armies, long size, std::vector<Zone>& zones) const {
  const long last = rows_of(zone).second * columns_;
  long lacking = 0;
  for (int army = 0; army < armies; ++army, zone.start = zone.end) {
    long own = size;
    for (; own > 0 && zone.end < last; own = size - pieces_in(zone))
      zone.end = std::min(last, zone.end + own);
    lacking += own;
    zones.push_back(zone);
  }
  return lacking;
}

// Keeps a layout of this size if it finds one. Each strip in turn grows until it holds its armies.
bool Layout::reach(const std::vector<int>& strips, long size) {
  std::vector<Zone> zones;
  Zone strip;
  for (const int armies : strips) {
    const std::size_t earlier = zones.size();
    strip.strip_start = strip.strip_end;
    for (long lacking = armies * size; lacking > 0; lacking = fill_strip(strip, armies, size, zones)) {
      if (strip.strip_end == rows_ * columns_) return false;
      strip.strip_end = std::min(rows_ * columns_, strip.strip_end + std::max(1L, lacking - 2 * armies));
      zones.resize(earlier);
    }
  }
  std::tie(zones_, size_) = std::tie(zones, size);
  return true;
}

std::optional<Layout> Layout::best_for(const Board& board, const Piece& piece, int armies) {
  constexpr long most_steps = 64;
  if (!board.is_plain() || !piece.is_short_range() || board.area() == 0 || bit_length(board.area()) > 61)
    return std::nullopt;
  std::vector<Step> steps;
  for (const Move& move : piece.moves()) {
    if (std::ssize(steps) + 2L * move.range > most_steps) return std::nullopt;
    for (long times = -move.range; times <= move.range; ++times) {
      if (times != 0) steps.push_back({times * move.down, times * move.across});
    }
  }
  std::ranges::sort(steps);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());

  std::tuple best(0.0, false, 1);
  for (const bool is_turned : {true, false}) {
    const Layout view(board, {{piece.reach().down, piece.reach().across}}, is_turned);
    for (int strips = 1; strips <= armies; ++strips) {
      const auto [down, across] = view.steps_[0];
      best = std::max(best, {ideal_size(dealt(armies, strips), static_cast<double>(view.rows_),
                                        static_cast<double>(view.columns_), static_cast<double>(down),
                                        static_cast<double>(across)),
                             is_turned, strips});
    }
  }
  const auto [ideal, is_turned, strips] = best;
  Layout layout(board, std::move(steps), is_turned);
  // The cuts within lines cost a few pieces, so the search gallops down from the ideal, and then bisects.
  long missed = std::min(static_cast<long>(ideal * (1 + 1e-14)) + 2, board.rows * board.columns / armies + 1);
  for (long stride = 1; missed - layout.size_ > 1; stride = std::min(2 * stride, missed)) {
    const long target = std::max(missed - stride, std::midpoint(layout.size_ + 1, missed - 1));
    if (!layout.reach(dealt(armies, strips), target)) missed = target;
  }
  return layout.size_ > 0 ? std::optional(std::move(layout)) : std::nullopt;
}

ArmySquares Layout::camps() const {
  ArmySquares camps;
  for (const Zone& zone : zones_) {
    std::vector<int>& camp = camps.emplace_back();
    const auto [top, height] = rows_of(zone);
    for (long row = top; row < top + height; ++row) {
      for (long column = zone.start / height; column <= (zone.end - 1) / height;
           ++column, tick(steps_.size())) {
        if (is_in_camp(zone, row, column))
          camp.push_back(static_cast<int>(is_turned_ ? column * rows_ + row : row * columns_ + column));
      }
    }
    if (is_turned_) std::ranges::sort(camp);
  }
  return camps;
}

Rational loss_of_blocks(const Piece& piece, int armies) {
  const Reach reach = piece.reach();
  std::vector<Rational> losses;
  for (const auto& [down, across] : {std::pair(reach.down, reach.across), {reach.across, reach.down}}) {
    for (int strips = 1; strips <= armies; ++strips) {
      Rational empty = down * (strips - 1);
      for (const int own : dealt(armies, strips)) empty += across * (own - 1) * fraction(own, armies);
      losses.emplace_back(empty / armies);
    }
  }
  return std::ranges::min(losses);
}

}  // namespace truce::armies
