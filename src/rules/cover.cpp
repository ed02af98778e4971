// Domination, total domination, and any other number of attackers for each square.

#include "check/checked_placement.hpp"
#include "rules/encoder.hpp"

namespace truce {

std::string Cover::words() const {
  const bool is_once = attackers == Interval{1, Interval::unlimited};
  return fmt::format("every {}square{} attacked{}", is_total ? "" : "empty ", with_holes ? " and hole" : "",
                     is_once ? "" : " by " + attackers.words("piece"));
}

void Cover::check(const CheckedPlacement& checked, Faults& faults) const {
  for (int square = 0; square < checked.board.size(); ++square) {
    const bool needs_cover =
        checked.is_empty(square, with_holes) || (is_total && checked.occupants[square] >= 0);
    const int found = checked.attackers[square];
    if (!needs_cover || attackers.allows(found)) continue;
    faults.add([&] {
      return checked.name_of_square(square) +
             (found == 0 ? " is not attacked"
                         : fmt::format(" is attacked by {}, and should be by {}",
                                       counted_noun(found, "piece"), attackers.words("piece")));
    });
  }
}

void Cover::encode(Encoder& encoder) const {
  if (attackers.is_any()) return;
  for (const int square : encoder.squares) {
    const bool is_free = encoder.board.at(square) == Terrain::free;
    const Literal needs_cover = is_total && is_free ? pb::always : encoder.is_empty(square, with_holes);
    if (needs_cover == pb::never) continue;
    if (attackers.least == 1) encoder.require(encoder.threats(square), {1, Interval::unlimited}, needs_cover);
    if (attackers.least > 1 || attackers.most < Interval::unlimited)
      encoder.require(encoder.attackers(square), {attackers.least > 1 ? attackers.least : 0, attackers.most},
                      needs_cover);
  }
}

}  // namespace truce
