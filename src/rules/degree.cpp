// The degree rule: the number of others that each piece attacks. Blockers, which attack nothing, are exempt.

#include "check/checked_placement.hpp"
#include "model/attacks.hpp"
#include "rules/encoder.hpp"

namespace truce {

std::string Degree::words() const {
  return "each attacking " + victims.words("other");
}

void Degree::check(const CheckedPlacement& checked, Faults& faults) const {
  for (const int member : checked.fighters()) {
    const long found = std::ssize(checked.victims[member]);
    if (!victims.allows(found))
      faults.add([&] {
        return fmt::format("{} attacks {}, and should attack {}", checked.name_of_member(member),
                           counted_noun(found, "other"), victims.words("other"));
      });
  }
}

// If attacks are mutual, a piece that blocks one has two victims. So where none may have two, nothing is ever
// blocked, and the tight form counts every piece in reach.
void Degree::encode(Encoder& encoder) const {
  if (victims.is_any()) return;
  const Piece& piece = encoder.context.kinds[0];
  const bool is_never_blocked = encoder.context.is_tight && victims.most <= 1 &&
                                encoder.context.has_one_plain_kind && encoder.board.is_lattice() &&
                                goes_both_ways(piece) &&
                                find_rule<Extremal>(encoder.problem.rules) == nullptr;
  for (const int square : encoder.squares) {
    for (int kind = 0; kind < encoder.kinds(); ++kind) {
      const Literal is_there = encoder.holds(kind, square);
      if (is_there != pb::never && !encoder.context.kinds[kind].is_blocker())
        encoder.require(
            is_never_blocked ? encoder.pieces_on(encoder.partners(square)) : encoder.victims(kind, square),
            victims, is_there);
    }
  }
}

}  // namespace truce
