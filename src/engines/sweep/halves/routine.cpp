#include "engines/sweep/halves/routine.hpp"

#include <numeric>

namespace truce::halves {

Additions::Additions(const conditions::Course& course, int first, int last, conditions::StateTable& states)
    : inputs_(states.size()) {
  constexpr int steps_gathered = 8;
  const int words = course.words;
  const std::vector<long> no_charges(2 * course.original.size());
  conditions::StateTable next(words, words + 1);
  std::size_t gathered = 0;
  for (int step = first; step < last; ++step, std::swap(states, next)) {
    next.open(2 * states.size());
    for (std::size_t i = 0; i < states.size(); ++i, tick(16)) {
      const conditions::Word* from = states.at(i);
      for (const bool is_used : {false, true}) {
        conditions::Course::State to;
        if (long cost = 0; !course.advance<0>(step, is_used, from, to.data(), no_charges.data(), cost))
          continue;
        const auto [entry, is_new] = next.find<0>(to.data(), next.slot_of<0>(to.data()));
        conditions::Word& term = next.at(entry)[words];
        if (!is_new)
          list_.push_back({static_cast<Operand>(inputs_ + list_.size()), static_cast<Operand>(term),
                           static_cast<Operand>(from[words])});
        term = is_new ? from[words] : list_.back().to;
      }
    }
    if (inputs_ + list_.size() >= std::size_t{1} << 30)
      throw Halt{"half of the sweep has more than the limit of 2^30 states"};
    if ((step - first + 1) % steps_gathered == 0 || step + 1 == last)
      gather_from(std::exchange(gathered, list_.size()));
  }
}

// A few steps mix only the states that agree far from them. So their additions fall into small families that
// share no term, and a family that is done all at once stays in the nearest cache.
void Additions::gather_from(std::size_t first) {
  std::vector<Operand> parent(inputs_ + list_.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](Operand term) {
    while (parent[term] != term) term = parent[term] = parent[parent[term]];
    return term;
  };
  const std::vector<Addition> recent(list_.begin() + static_cast<long>(first), list_.end());
  for (const auto& [to, a, b] : recent) parent[to] = parent[root(b)] = root(a);
  std::vector<Operand> place(parent.size());
  for (const Addition& addition : recent) ++place[root(addition.to)];
  std::exclusive_scan(place.begin(), place.end(), place.begin(), static_cast<Operand>(first));
  for (const Addition& addition : recent) list_[place[root(addition.to)]++] = addition;
}

// Slots are given backwards: a term takes one at its last use, and gives it up where it is made.
Routine Additions::routine(const std::vector<Operands>& loads, const std::vector<Operands>& stores) const {
  Routine routine;
  std::vector<Slot> slot_of(inputs_ + list_.size(), waste_slot);
  std::vector<Slot> unused;
  const auto needed = [&](Operand term) {
    if (term == no_operand) return zero_slot;
    if (slot_of[term] != waste_slot) return slot_of[term];
    if (unused.empty()) unused.push_back(routine.slots++);
    slot_of[term] = unused.back();
    unused.pop_back();
    return slot_of[term];
  };
  for (const Operands& terms : stores)
    std::ranges::transform(terms, routine.stores.emplace_back().begin(), needed);
  for (auto addition = list_.rbegin(); addition != list_.rend(); ++addition, tick()) {
    const Slot to = slot_of[addition->to];
    if (to == waste_slot) continue;
    unused.push_back(to);
    routine.additions.push_back({to, needed(addition->a), needed(addition->b)});
  }
  std::ranges::reverse(routine.additions);
  routine.additions.shrink_to_fit();
  for (const Operands& terms : loads)
    std::ranges::transform(terms, routine.loads.emplace_back().begin(),
                           [&](Operand term) { return term == no_operand ? waste_slot : slot_of[term]; });
  return routine;
}

}  // namespace truce::halves
