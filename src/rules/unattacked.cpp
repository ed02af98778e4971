// The rule on the number of empty squares that no piece attacks.

#include "check/checked_placement.hpp"
#include "rules/encoder.hpp"

namespace truce {

std::string Unattacked::words() const {
  return fmt::format("{} unattacked{}", squares.words("empty square"), with_holes ? ", holes included" : "");
}

void Unattacked::check(const CheckedPlacement& checked, Faults& faults) const {
  const long found = std::ssize(checked.unattacked(with_holes));
  if (!squares.allows(found))
    faults.add([&] {
      return fmt::format("it leaves {} unattacked, and should leave {}", counted_noun(found, "empty square"),
                         squares.words("square"));
    });
}

void Unattacked::encode(Encoder& encoder) const {
  if (squares.most == 0) return Cover{{1, Interval::unlimited}, false, with_holes}.encode(encoder);
  if (!squares.is_any()) encoder.require(encoder.unattacked_squares(with_holes), squares);
}

}  // namespace truce
