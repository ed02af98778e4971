// The clique rule: of every two pieces, one attacks the other. Blockers are exempt.

#include "check/checked_placement.hpp"
#include "rules/encoder.hpp"

namespace truce {

std::string Clique::words() {
  return "every pair attacking";
}

void Clique::check(const CheckedPlacement& checked, Faults& faults) {
  const std::vector<int> members = checked.fighters();
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto stranger = std::find_if(members.begin(), members.begin() + i,
                                       [&](int other) { return !checked.joins(members[i], other); });
    if (stranger != members.begin() + i)
      faults.add([&] {
        return fmt::format("neither of {} and {} attacks the other", checked.name_of_member(*stranger),
                           checked.name_of_member(members[i]));
      });
  }
}

void Clique::encode(Encoder& encoder) {
  for (int square = 0; square < encoder.board.size(); ++square) {
    Literals strangers;
    for (int other = 0; other < square; ++other) {
      const Literal is_there = encoder.has_fighter(other);
      const Literal is_pair = encoder.is_attacking_pair(other, square);
      strangers.push_back(encoder.circuit.all({is_there, pb::negation(is_pair)}));
    }
    encoder.require(strangers, {0, 0}, encoder.has_fighter(square));
  }
}

}  // namespace truce
