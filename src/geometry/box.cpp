#include "geometry/box.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "base/integer.hpp"
#include "base/sort_by.hpp"

namespace truce {

Box::Box(std::vector<long> sides)
    : sides_(std::move(sides)),
      radix_((static_cast<long>(std::pow(4e9, 1.0 / (dimensions() - 1))) - 1) | 1) {}

long Box::take_digit(long& digits) const {
  const long digit = wrap_around(digits + radix_ / 2, radix_) - radix_ / 2;
  digits = (digits - digit) / radix_;
  return digit;
}

Step Box::step_by(const Coordinates& changes) const {
  assert(
      std::all_of(changes.begin(), changes.end() - 1, [&](long by) { return std::abs(by) <= radix_ / 2; }));
  long digits = 0;
  for (int axis = 0; axis + 1 < dimensions(); ++axis) digits = digits * radix_ + changes[axis];
  return {static_cast<int>(digits), static_cast<int>(changes.back())};
}

Coordinates Box::changes_in(Step step) const {
  Coordinates changes(dimensions(), step.across);
  long digits = step.down;
  for (int axis = dimensions() - 1; axis-- > 0;) changes[axis] = take_digit(digits);
  return changes;
}

Square Box::square_at(const Coordinates& place) const {
  long row = 0;
  for (int axis = 0; axis + 1 < dimensions(); ++axis) row = row * sides_[axis] + place[axis];
  return {static_cast<int>(row), static_cast<int>(place.back())};
}

Coordinates Box::coordinates(const Layout&, Square square) const {
  Coordinates place(dimensions(), square.column);
  long rest = square.row;
  for (int axis = dimensions() - 1; axis-- > 0; rest /= sides_[axis]) place[axis] = rest % sides_[axis];
  return place;
}

bool Box::wraps(const Layout& layout, int axis) const {
  const Seams seams = seams_of(layout.wrap);
  return axis + 1 == dimensions() ? seams.joins_columns : seams.joins_rows;
}

bool Box::advance(const Layout& layout, Square& at, Step& step) const {
  const auto moves_along = [&](int axis, long& place, long change) {
    place = wraps(layout, axis) ? wrap_around(place + change, sides_[axis]) : place + change;
    return place >= 0 && place < sides_[axis];
  };
  long column = at.column;
  if (!moves_along(dimensions() - 1, column, step.across)) return false;
  at.column = static_cast<int>(column);
  long digits = step.down;
  long stride = 1;
  for (int axis = dimensions() - 2; digits != 0 && axis >= 0; stride *= sides_[axis--]) {
    const long before = at.row / stride % sides_[axis];
    long after = before;
    if (!moves_along(axis, after, take_digit(digits))) return false;
    at.row += static_cast<int>((after - before) * stride);
  }
  return true;
}

bool Box::checked_step(const Layout& layout, Square& square, Move& move) const {
  Coordinates place = coordinates(layout, square);
  const Coordinates changes = changes_in({move.down, move.across});
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    place[axis] += changes[axis];
    if (layout.wrap == Wrap::torus || (layout.wrap == Wrap::cylinder && axis + 1 == place.size()))
      place[axis] = folded(place[axis], sides_[axis]);
    if (place[axis] < 0 || place[axis] >= sides_[axis]) return false;
  }
  square = square_at(place);
  return true;
}

double Box::longest_ride(const Layout& layout, Step step) const {
  const Coordinates changes = changes_in(step);
  long round_trip = 1;
  long steps = layout.rows * layout.columns;
  for (int axis = 0; axis < dimensions() && steps > 0; ++axis) {
    if (changes[axis] == 0) continue;
    round_trip = std::lcm(round_trip, sides_[axis]);
    if (!wraps(layout, axis)) steps = std::min(steps, (sides_[axis] - 1) / std::abs(changes[axis]));
  }
  return static_cast<double>(layout.wrap == Wrap::torus ? std::min(steps, round_trip) : steps);
}

bool Box::are_alike(const Layout& layout, int a, int b) const {
  return sides_[a] == sides_[b] && wraps(layout, a) == wraps(layout, b);
}

Symmetry Box::reflection(int axis) const {
  std::vector<int> images(points());
  for (int i = 0; i < points(); ++i) images[i] = i / 2 == axis ? i ^ 1 : i;
  return Symmetry(std::move(images));
}

Symmetry Box::exchange(int a, int b) const {
  std::vector<int> images(points());
  for (int i = 0; i < points(); ++i) images[i] = 2 * (i / 2 == a ? b : i / 2 == b ? a : i / 2) + i % 2;
  return Symmetry(std::move(images));
}

std::vector<Symmetry> Box::generators(const Layout& layout) const {
  std::vector<Symmetry> found;
  for (int axis = 0; axis < dimensions(); ++axis) {
    int earlier = axis - 1;
    while (earlier >= 0 && !are_alike(layout, earlier, axis)) --earlier;
    found.push_back(earlier >= 0 ? exchange(earlier, axis) : reflection(axis));
  }
  return found;
}

// The names of the square's symmetries apply within every layer. A cube makes a third of a turn about its
// long diagonal.
std::optional<Symmetry> Box::named(const Layout& layout, Turning turning) const {
  const int rows = dimensions() - 2;
  const int columns = dimensions() - 1;
  const auto transposed = [&](const Symmetry& first) {
    return are_alike(layout, rows, columns) ? std::optional(exchange(rows, columns) * first) : std::nullopt;
  };
  switch (turning) {
    case Turning::mirror: return reflection(columns);
    case Turning::flip: return reflection(rows);
    case Turning::half_turn: return reflection(rows) * reflection(columns);
    case Turning::diagonal: return transposed({});
    case Turning::quarter_turn: return transposed(reflection(columns));
    case Turning::antidiagonal: return transposed(reflection(rows) * reflection(columns));
    case Turning::third_turn:
      return dimensions() == 3 && are_alike(layout, 0, 1) ? transposed(exchange(0, 1)) : std::nullopt;
    case Turning::sixth_turn: break;
  }
  return std::nullopt;
}

Square Box::turned(const Symmetry& symmetry, const Layout& layout, Square square) const {
  const Coordinates place = coordinates(layout, square);
  Coordinates image(dimensions());
  for (int axis = 0; axis < dimensions(); ++axis) {
    const int direction = symmetry(2 * axis);
    image[direction / 2] = direction % 2 == 0 ? place[axis] : sides_[axis] - 1 - place[axis];
  }
  return square_at(image);
}

Step Box::turned(const Symmetry& symmetry, Step step) const {
  const Coordinates changes = changes_in(step);
  Coordinates image(dimensions());
  for (int axis = 0; axis < dimensions(); ++axis) {
    const int direction = symmetry(2 * axis);
    image[direction / 2] = direction % 2 == 0 ? changes[axis] : -changes[axis];
  }
  return step_by(image);
}

std::vector<Step> Box::shifts(const Layout& layout) const {
  std::vector<Step> steps;
  for (int axis = 0; axis < dimensions(); ++axis) {
    Coordinates unit(dimensions());
    unit[axis] = 1;
    if (wraps(layout, axis)) steps.push_back(step_by(unit));
  }
  return steps;
}

// By layers across the longest side, and by layers across the long diagonal.
std::vector<SquareOrder> Box::orders(const Layout& layout) const {
  std::vector<int> axes(dimensions());
  std::iota(axes.begin(), axes.end(), 0);
  sort_down_by(axes, [&](int axis) { return sides_[axis]; });
  const auto by_layers = [&](bool is_slanted) {
    return [=, box = *this](Square square) {
      const Coordinates place = box.coordinates(layout, square);
      long lane = 0;
      for (std::size_t i = 1; i < axes.size(); ++i) lane = lane * box.sides()[axes[i]] + place[axes[i]];
      const long line = is_slanted ? std::accumulate(place.begin(), place.end(), 0L) : place[axes[0]];
      return Place{static_cast<int>(line), static_cast<int>(lane)};
    };
  };
  return {by_layers(false), by_layers(true)};
}

std::string Box::name(const Layout& layout) const {
  constexpr const char* shapes[] = {"box", "cylinder", "torus"};
  return fmt::format("{} {}", fmt::join(sides_, "x"), shapes[static_cast<int>(layout.wrap)]);
}

std::string Box::identity() const {
  return fmt::format("box {} ", fmt::join(sides_, "x"));
}

}  // namespace truce
