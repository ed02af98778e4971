#include "armies/lower/anneal.hpp"

#include <cassert>
#include <numeric>

namespace truce::armies {

Colouring::Colouring(const Pass& pass)
    : goal_(pass.goal),
      enough_(pass.enough),
      balance_(pass.balance),
      per_army_(1.0 / pass.goal.armies()),
      surplus_(pass.goal.armies()),
      colours_(pass.army_board.board.size(), empty),
      changed_(colours_.size()) {
  const Sizes sizes = goal_.at(0);
  for (int army = 0; army < goal_.armies(); ++army) {
    change_surplus(army, -sizes[army]);
    for (const int square : pass.start[army]) set(square, army);
  }
  best_ = colours_;
  note();
}

void Colouring::set(int square, int colour) {
  if (colours_[square] != empty) change_surplus(colours_[square], -1);
  if (colour != empty) change_surplus(colour, 1);
  colours_[square] = colour;
  if (!changed_.has(square)) changed_.add(square);
}

ArmySquares Colouring::best() const {
  assert(short_armies_ == std::ranges::count_if(surplus_, [](int surplus) { return surplus < 0; }));
  assert(total_surplus_ == std::accumulate(surplus_.begin(), surplus_.end(), 0));
  assert(surplus_[0] == std::ranges::count(colours_, 0) - goal_.at(target_)[0]);
  return camps_of(best_, goal_.armies());
}

void Colouring::change_surplus(int army, int change) {
  short_armies_ -= surplus_[army] < 0 ? 1 : 0;
  surplus_[army] += change;
  short_armies_ += surplus_[army] < 0 ? 1 : 0;
  total_surplus_ += change;
}

void Colouring::record() {
  while (!changed_.empty()) {
    const int square = changed_.items().back();
    best_[square] = colours_[square];
    changed_.remove(square);
  }
  for (; short_armies_ == 0; ++target_) {
    for (int army = 0; army < goal_.armies(); ++army) {
      if (goal_.sizes[army] == Goal::open) change_surplus(army, -1);
    }
  }
}

}  // namespace truce::armies
