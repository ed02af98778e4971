#include "model/rule.hpp"

#include <algorithm>

namespace truce {

bool Noun::has(const Piece& kind, int group) const {
  return !kind.is_blocker() && (has_every_piece || (group >= 0 ? std::ranges::count(groups, group)
                                                               : std::ranges::count(fixed, kind)) > 0);
}

Each Each::cover(Amounts attackers, bool is_total, bool with_holes) {
  return {is_total ? Noun::square() : Noun::empty(), true, std::move(attackers), Noun::piece(), with_holes};
}

Each Each::degree(Amounts victims) {
  return {Noun::piece(), false, std::move(victims), Noun::piece()};
}

Each Each::unattacked(Amounts squares, bool with_holes) {
  return {Noun::empty(), true, Interval{0, 0}, Noun::piece(), with_holes, std::move(squares)};
}

bool Each::is_cover() const {
  return is_local() && subject.has_empty && object.is_any_piece();
}

bool Each::is_degree() const {
  return is_local() && !is_passive && subject.is_any_piece() && object.is_any_piece();
}

bool Each::is_unattacked() const {
  return tally && subject.has_empty && !subject.has_every_piece && amounts == Interval{0, 0} &&
         object.is_any_piece();
}

bool covers_holes(const std::vector<Rule>& rules) {
  return std::ranges::any_of(rules, [](const Rule& rule) {
    const Each* each = std::get_if<Each>(&rule);
    return each != nullptr && each->with_holes;
  });
}

std::optional<Each> sentence_of(Measure measure, const std::vector<Rule>& rules) {
  if (measure == Measure::unattacked) return Each::unattacked(any_number, covers_holes(rules));
  std::optional<Each> last;
  for (const Rule& rule : rules) {
    const Each* each = std::get_if<Each>(&rule);
    if (measure == Measure::sentence && each != nullptr && each->tally) last = *each;
  }
  return last;
}

}  // namespace truce
